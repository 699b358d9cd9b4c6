"""Blood Castle: an entrance on a clock, a bridge that kills let down, a gate and a statue."""

from drypull.plugin import Plugin, Spec, decide, on, set_terrain, show_state, spawn


class CastleSettings(Spec, frozen=True):
    opens_ms: int
    lasts_ms: int
    kills: int
    entrance: tuple[int, int, int, int]
    bridge: tuple[int, int, int, int]
    doorway: tuple[int, int, int, int]


class Castle(Plugin[CastleSettings]):
    name = "castle"

    def start(self):
        self.kills = 0
        self.ends_ms = self.settings.opens_ms + self.settings.lasts_ms
        self.show("closed", "The entrance opens soon", self.settings.opens_ms)
        self.world.after(self.settings.opens_ms, self.open)
        self.clock = self.world.after(self.ends_ms, self.finish, "lost", "Time is up")

    def open(self):
        set_terrain(self.world, "castle", self.settings.entrance, "floor")
        self.show("open", f"0 of {self.settings.kills} kills", self.ends_ms)

    @on("died")
    def count(self, death):
        template = self.world.actors[death.actor].template
        if death.actor == "gate":
            set_terrain(self.world, "castle", self.settings.doorway, "floor")
            spawn(self.world, "statue", "castle", (31, 5))
            self.show("statue", "Break the statue", self.ends_ms)
        elif template == "statue":
            self.finish("won", "The statue is broken")
        elif death.actor == "knight":
            self.finish("lost", "The knight has fallen")
        elif self.kills < self.settings.kills:
            self.kills += 1
            if self.kills < self.settings.kills:
                self.show("open", f"{self.kills} of {self.settings.kills} kills", self.ends_ms)
            else:
                set_terrain(self.world, "castle", self.settings.bridge, "floor")
                self.show("bridge", "Break the gate", self.ends_ms)

    def finish(self, outcome, text):
        self.clock.cancel()
        self.show(outcome, text, None)
        decide(self.world, outcome)

    def show(self, value, text, ends_ms):
        show_state(self.world, "castle", "Blood Castle", value, text, ends_ms)
