"""The brains of `SmartAI` creatures and `SmartGameObjectAI` objects: a script, and its life."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.azerothcore.creatures import fighting, life, templates
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.motion import IDLE
from drypull_core.azerothcore.creatures.movers import paths, pursuit
from drypull_core.azerothcore.creatures.units import MELEE_YARDS, Creature, Player, Unit
from drypull_core.azerothcore.declarations.script_row import CastFlag
from drypull_core.azerothcore.smartai.escort import ESCORT_YARDS, RETURN_POINT, Escort
from drypull_core.azerothcore.smartai.script import Script
from drypull_core.azerothcore.smartai.slots import Countdown

_CHECK_MS = 1000
_ARRIVAL_YARDS = 5.5
_LINGER_MS = 5000


class Following(NamedTuple):
    """Whom a creature follows, and the creature at which that ends."""

    leader: Unit
    gap_yards: float
    angle: float
    end_entry: int
    end_alive: bool


class ObjectBrain(Script):
    """An object's script."""

    def start(self) -> None:
        super().start()
        self.hear("respawn")

    def respawned(self) -> None:
        self.hear("respawn")
        self.reset()


class CreatureBrain(Script):
    """A creature's script."""

    def __init__(self, me: Creature) -> None:
        super().__init__(me)
        self.body = me
        self.escort = Escort(self, me)
        self.following: Following | None = None
        self.follow_timer = Countdown()
        self.main_spell: str | None = None
        me.chase_yards = 0.0
        sight_rows = self.listens_for("sight_out_of_combat") + self.listens_for("sight_in_combat")
        if any(not slot.line.row.event.get("player_only") for slot in sight_rows):
            me.roster.lookouts[me] = None

    def is_escorting(self) -> bool:
        return self.escort.active

    def start(self) -> None:
        super().start()
        self._choose_main_spell()
        if self.body.alive:
            self.reset()
            self.hear("respawn")

    def respawned(self) -> None:
        me, escort = self.body, self.escort
        escort.departure.plan(0)
        escort.active = escort.paused = escort.returning = False
        life.set_visible(me, True)
        templates.set_faction(me, me.template.integer("faction"))
        self.reset()
        self.hear("respawn")
        self.following = None
        me.data.clear()

    def life_ended(self) -> None:
        if self.escort.active:
            self.escort.end(failed=True)

    def arrived(self, kind: int, point: int) -> None:
        is_back = kind == MoveKind.POINT and point == RETURN_POINT
        if is_back:
            self.body.actor.evading = False
        if kind == MoveKind.PATH:
            self.hear("waypoint_reached", None, point)
        self.hear("movement_ended", None, kind, point)
        if self.escort.active:
            self.touch()
            self.escort.is_back |= is_back
            if kind == MoveKind.ESCORT:
                self.escort.reached_point()

    def leads_evade(self) -> bool:
        me, following = self.body, self.following
        if self.escort.active:
            self.escort.go_back()
        elif following is not None:
            if self.can_find(following.leader):
                pursuit.follow(me, following.leader, following.gap_yards, following.angle)
            me.actor.evading = False
            self.reset()
        return self.escort.active or following is not None

    def reached_home(self) -> None:
        me = self.body
        self.reset()
        self.hear("reached_home")
        if me.engaged:
            fighting.update_victim(me)
        if me.actor.target is None and me.motion.top.kind == MoveKind.IDLE and me.path_id:
            nodes = paths.read_path(me.world, me.path_id, False)
            me.motion.start(paths.Patrol(me.path_id, nodes, True), IDLE)

    def cast_failed(self, spell: str) -> None:
        if spell == self.main_spell and self.body.actor.silenced:
            self.keep_distance(0)

    def keep_distance(self, gap_yards: float) -> None:
        """Chase its victim only as far as this gap, from now on."""
        me = self.body
        me.chase_yards = gap_yards
        if (victim := me.victim) is not None:
            pursuit.chase(me, victim, gap_yards)

    def follow(self, following: Following) -> None:
        """Follow someone, also after a fight."""
        self.following, self.follow_timer.left_ms = following, _CHECK_MS
        pursuit.follow(self.body, following.leader, following.gap_yards, following.angle)

    def stop_following(self) -> None:
        """Stand still."""
        motion, self.following = self.body.motion, None
        motion.clear()
        motion.stop()
        motion.idle()

    def countdowns(self) -> list[Countdown]:
        running = super().countdowns()
        if self.escort.active or self.escort.departure.begun:
            running += self.escort.countdowns()
        if self.following is not None:
            running.append(self.follow_timer)
        return running

    def _update(self) -> None:
        super()._update()
        if self.escort.active:
            self.escort.update()
        self.escort.departure.update(self.body)
        if self.following is not None and self.follow_timer.runs_out():
            self.follow_timer.left_ms = _CHECK_MS
            self._check_following(self.following)

    def _check_following(self, following: Following) -> None:
        me, leader = self.body, following.leader
        near = me.roster.near(me, _ARRIVAL_YARDS) if following.end_entry else []
        ends = (e for e in near if isinstance(e, Creature) and e.entry == following.end_entry)
        if any(each.alive == following.end_alive for each in ends):
            # The server forgets the leader before it gives credit, so nobody gets any.
            self.stop_following()
            self.escort.departure.plan(_LINGER_MS)
            self.escort.departure.begun = True
            self.hear("follow_ended")
        elif isinstance(leader, Player):
            left_behind = not self.can_find(leader) or me.gap_to(leader) >= ESCORT_YARDS
            if left_behind:
                life.despawn(me)

    def _choose_main_spell(self) -> None:
        """A caster stands off at the range of its main spell, or of the first cast from range."""
        spells = self.me.world.content.spells
        rows = (slot.line.row for slot in self.slots if not slot.line.left_out)
        casts = [row.action for row in rows if row.action.name == "cast"]
        for flag in (CastFlag.MAIN_SPELL, CastFlag.FROM_RANGE):
            keys = (f"spell_{each.get('spell')}" for each in casts if each.get("cast_flags") & flag)
            key = next((key for key in keys if key in spells and not spells[key].helpful), None)
            if key is not None and spells[key].range_yards > MELEE_YARDS:
                self.main_spell = key
                self.body.chase_yards = float(spells[key].range_yards) - MELEE_YARDS
                return


def script_of(unit: Unit) -> Script | None:
    """Return someone's script, made ready to be changed, if they run one."""
    brain = getattr(unit, "brain", None)
    if not isinstance(brain, Script):
        return None
    brain.touch()
    return brain


def brain_of(me: Creature) -> CreatureBrain:
    """Return the brain of a creature whose own row is running."""
    assert isinstance(me.brain, CreatureBrain)
    return me.brain
