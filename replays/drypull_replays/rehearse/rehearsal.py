"""One cast's whole rehearsal: every scene once, and then more tries at the rows that are left."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from drypull_core.azerothcore.declarations.script_row import EventFlag, ScriptRow
from drypull_core.feed.events.world import Why
from drypull_replays.rehearse import scenes
from drypull_replays.rehearse.cast import Cast, RowName, name_of
from drypull_replays.rehearse.director import Director, Take
from drypull_replays.rehearse.steps import Scene, Step

MAX_RETRIES = 150
"""The most scenes that are played beyond the first of each."""

_MAX_ROUNDS, _MAX_SEEDS, _MAX_REPEATS = 4, 12, 12
_MODE_FLAGS = (
    EventFlag.NORMAL_DUNGEON, EventFlag.HEROIC_DUNGEON, EventFlag.NORMAL_RAID, EventFlag.HEROIC_RAID
)  # fmt: skip
_CHANGES_OF_STATE = frozenset((
    "set_phase", "step_phase", "random_phase", "random_phase_range", "set_faction", "store_targets",
    "set_npc_flags", "add_npc_flags", "remove_unit_flags", "set_react_state", "set_menu",
    "pause_escort", "start_escort", "summon", "summon_group", "set_counter", "update_template",
))  # fmt: skip


class Rehearsal:
    """The takes that showed something, and the rows that fired in them."""

    def __init__(self, cast: Cast, seed: int = 0) -> None:
        self.cast, self.seed = cast, seed
        self.takes: list[Take] = []
        self.fired: set[RowName] = set()
        self.whys: dict[RowName, list[Why]] = {}
        """What held each row back, over all that was played."""
        self._watched: set[RowName] = set()
        self._retries = 0

    def run(self) -> Rehearsal:
        """Play every scene that the rows call for."""
        first = [each._replace(seed=self.seed) for each in scenes.first_scenes(self.cast)]
        for scene in first:
            self.play(scene, keep=True)
        for mode in self._other_modes():
            for scene in first:
                self._retry(scene._replace(mode=mode, title=f"{scene.title}, at difficulty {mode}"))
        openings = list(self.takes)
        for _ in range(_MAX_ROUNDS):
            counted = len(self.takes)
            for scene in (*self._repeats(first), *self._sequels(openings, first)):
                self._retry(scene)
            self._try_other_seeds()
            if not (openings := self.takes[counted:]):
                break
        return self

    def play(self, scene: Scene, keep: bool) -> Take:
        """Play one scene. Unless `keep`, it counts only if a row fires for the first time."""
        take = Director(self.cast, scene, self._watched).play()
        for event in take.events:
            if isinstance(event, Why) and event.about == "row":
                script, _, number = event.subject.partition(":")
                if number.isdigit():
                    self.whys.setdefault((script, int(number)), []).append(event)
        if keep or any(name not in self.fired and name in self.cast.rows for name in take.fired):
            self.takes.append(take)
            self.fired.update(take.fired)
            self._watched |= take.watched
        return take

    def unfired(self) -> list[ScriptRow]:
        """Return the rows that have not fired."""
        return [row for name, row in self.cast.rows.items() if name not in self.fired]

    def _hopeful(self) -> list[ScriptRow]:
        """Return the unfired rows that another try could still set off."""
        dropped = {
            name_of(ScriptRow.of(each.row)) for each in self.cast.tables.dropped("smart_scripts")
        }
        rows = (row for row in self.unfired() if name_of(row) not in dropped)
        return [row for row in rows if not self._was_held(row, "unmodelled")]

    def _was_held(self, row: ScriptRow, reason: str) -> bool:
        return any(each.reason == reason for each in self.whys.get(name_of(row), ()))

    def _retry(self, scene: Scene) -> None:
        if self._retries < MAX_RETRIES and self._hopeful():
            self._retries += 1
            self.play(scene, keep=False)

    def _other_modes(self) -> list[int]:
        modes = [
            next((mode for mode, flag in enumerate(_MODE_FLAGS) if row.flags & flag), None)
            for row in self._hopeful()
            if not row.flags & _MODE_FLAGS[self.cast.mode]
        ]
        return sorted({mode for mode in modes if mode is not None and self.cast.plays_at(mode)})

    def _sequels(self, openings: Iterable[Take], first: list[Scene]) -> Iterator[Scene]:
        """Play each scene again from where another has changed the creature's state."""
        wanted = {
            title for row in self._hopeful() for title in scenes.titles_for(self.cast, row, first)
        }
        for take in openings:
            for count in self._turning_points(take):
                opening = take.scene.steps[:count]
                for scene in first:
                    if scene.title in wanted and scene.title != take.scene.title:
                        title = f"{take.scene.title} › {scene.title}"
                        steps, start = (*opening, *scene.steps), count + scene.opening
                        yield take.scene._replace(title=title, steps=steps, opening=start)

    def _turning_points(self, take: Take) -> list[int]:
        """Return after how many steps a take has changed what later rows may depend on."""
        counts = set()
        for name, step in take.fired.items():
            row = self.cast.rows.get(name)
            is_new = step >= take.scene.opening and self._first_take_of(name) is take
            if row is not None and is_new and row.action.name in _CHANGES_OF_STATE:
                # Straight away, as a phase may not last, and also when all has run its course.
                counts |= {step + 1, min(step + 2, len(take.phases))}
        return sorted(count for count in counts if take.phases[count - 1] is not None)

    def _first_take_of(self, name: RowName) -> Take | None:
        return next((take for take in self.takes if name in take.fired), None)

    def _repeats(self, first: list[Scene]) -> Iterator[Scene]:
        """Do again and again what counts towards something."""
        for take in list(self.takes):
            rows = [self.cast.rows[name] for name in take.fired if name in self.cast.rows]
            counts = any(row.action.name in ("set_counter", "step_phase") for row in rows)
            if counts and take.scene.opening and take.phases[-1] is not None:
                if "times over" in take.scene.title or take.scene.title == scenes.EVADE:
                    continue
                cut, steps = take.scene.opening, take.scene.steps
                again = (*steps[cut:-1], Step("settle", 1000)) * _MAX_REPEATS
                title = f"{take.scene.title}, {_MAX_REPEATS} times over"
                if all(each.scene.title != title for each in self.takes):
                    yield take.scene._replace(title=title, steps=(*steps[:cut], *again))

    def _try_other_seeds(self) -> None:
        for take in list(self.takes):
            for seed in range(self.seed + 1, self.seed + 1 + _MAX_SEEDS):
                if take.scene.seed != self.seed or not self._left_to_chance(take):
                    break
                steps = tuple(_open_ended(step) for step in take.scene.steps)
                title = f"{take.scene.title}, with seed {seed}"
                self._retry(take.scene._replace(seed=seed, steps=steps, title=title))

    def _left_to_chance(self, take: Take) -> bool:
        """Tell whether other dice could fire a row in this take's scene."""
        hopeful = self._hopeful()
        lost = {e.subject for e in take.events if isinstance(e, Why) and e.reason == "chance"}
        if any(f"{row.script}:{row.id}" in lost for row in hopeful):
            return True
        unstarted = {row.owner for row in hopeful if row.in_list} - {
            self.cast.rows[name].owner for name in self.fired if name in self.cast.rows
        }
        for name in take.fired:
            row = self.cast.rows.get(name)
            if row is None or self._first_take_of(name) is not take:
                continue
            lists = set(self.cast.lists_run_by(row))
            if len(lists) > 1 and lists & unstarted:
                return True
            if row.action.name.startswith("random_phase") and any(r.phase_mask for r in hopeful):
                return True
            is_timed = any(each.event.name == "timed_event" for each in hopeful)
            if row.action.name == "trigger_random_timed_event" and is_timed:
                return True
        return False


def _open_ended(step: Step) -> Step:
    """With other dice, what a row sets off may take longer."""
    return Step("settle", step.number) if step.action == "wait" and step.number > 500 else step
