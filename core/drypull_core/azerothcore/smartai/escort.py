"""An escort: a creature that walks a path for its script, pausing, fighting and coming back."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import life, templates
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.motion import ACTIVE
from drypull_core.azerothcore.creatures.movers.paths import Escorted, Node, read_path
from drypull_core.azerothcore.creatures.movers.trips import ToPoint
from drypull_core.azerothcore.creatures.units import Creature, Player, Unit
from drypull_core.azerothcore.quests import progress
from drypull_core.azerothcore.quests.characters import group_of
from drypull_core.azerothcore.smartai.script import Script
from drypull_core.azerothcore.smartai.slots import Countdown

PLAYERS = 0xFFFFFF
"""The stored list that holds those who escort it."""
RETURN_POINT = 0xFFFFFF
"""The point that it goes to after a fight."""
ESCORT_YARDS = 60

_CREDIT_YARDS = 74
_CHECK_MS = 1000
_VANISHED_MS = 5000


class Departure(Countdown):
    """A creature's leaving: it vanishes after a wait, and despawns 5 s later."""

    __slots__ = ("begun", "planned", "vanished")

    def __init__(self) -> None:
        super().__init__()
        self.plan(0)

    def plan(self, wait_ms: int) -> None:
        """Have it leave this long after its escort ends, or with 0 stay."""
        self.left_ms, self.planned = wait_ms, wait_ms > 0
        self.begun = self.vanished = False

    def update(self, me: Creature) -> None:
        """Count a tick."""
        if self.begun and self.runs_out():
            if self.vanished:
                life.despawn(me)
            else:
                life.set_visible(me, False)
                self.left_ms, self.vanished = _VANISHED_MS, True


class Escort:
    """Where a creature is in its escort."""

    def __init__(self, script: Script, me: Creature) -> None:
        self.script, self.me = script, me
        self.active = self.paused = self.returning = False
        self.path_id = self.quest = 0
        self.nodes: list[Node] = []
        self.point = 0
        """The point that it is at or heading for, from 1."""
        self.repeats = False
        self.walks: bool | None = None
        self.at_point = self.is_back = self.paused_between = False
        self.pause_timer, self.check_timer = Countdown(), Countdown(_CHECK_MS)
        self.departure = Departure()
        self.kept_npc_flags = 0

    def start(
        self, path_id: int, walks: bool | None, repeats: bool, invoker: Unit | None, own_table: bool
    ) -> None:
        """Set off along a path of `waypoints`, or else of `waypoint_data`, if there is one."""
        self.stop()
        if self.active:
            return
        self.nodes = read_path(self.me.world, path_id, own_table)
        self.path_id = path_id if self.nodes else 0
        if not self._next_point():
            return
        self.active, self.repeats, self.walks = True, repeats, walks
        if isinstance(invoker, Player):
            self.kept_npc_flags = self.me.npc_flags
            templates.set_npc_flags(self.me, 0)
        self._walk_on()
        self.script.hear("escort_started", None, self.nodes[self.point - 1].id)

    def pause(self, duration_ms: int, at_once: bool) -> None:
        """Wait at the point that it has just reached, or else where it is."""
        self.paused, self.pause_timer.left_ms = True, duration_ms
        if at_once and not self.at_point:
            self.paused_between = True
            self._stand()
        self._announce("escort_paused")

    def stop(self, despawn_ms: int = 0, quest: int = 0, failed: bool = False) -> None:
        """Break the escort off."""
        if self.active:
            self.quest = quest or self.quest
            self.departure.plan(despawn_ms)
            self._stand()
            self._announce("escort_stopped")
            self.end(failed)

    def end(self, failed: bool) -> None:
        """Settle its quest, and unless it has failed, tell the script and go on or leave."""
        self.active = self.paused = self.returning = False
        self.nodes, self.pause_timer.left_ms = [], 0
        if self.kept_npc_flags:
            templates.set_npc_flags(self.me, self.kept_npc_flags)
            self.kept_npc_flags = 0
        if self.quest:
            self._settle_quest(failed)
        if not failed:
            self._announce("escort_ended")
        self.point = 0
        if failed:
            return
        if self.repeats:
            self.start(self.path_id, self.walks, True, None, True)
        else:
            self.path_id = 0
        self.departure.begun |= self.departure.planned

    def go_back(self) -> None:
        """Run to where its fight began."""
        self.returning = True
        self.me.motion.start(ToPoint(RETURN_POINT, self.me.home, walks=False))

    def reached_point(self) -> None:
        """Tell the script of the point that it has come to, then pause or go on."""
        me = self.me
        self.at_point = True
        self._announce("escort_reached")
        if self.active and self.point:
            me.home, me.home_orientation = self.nodes[self.point - 1].spot, me.orientation
        if self.paused:
            self._stand()
        elif self.active and me.motion.top.kind == MoveKind.ESCORT:
            self._leave_point()

    def update(self) -> None:
        """Do what the server does for an escort in one tick."""
        me = self.me
        if self.check_timer.runs_out():
            if not self._is_escorted():
                self._fail_unescorted()
                return
            self.check_timer.left_ms = _CHECK_MS
        if self.paused and self.pause_timer.runs_out() and self._may_resume():
            self._announce("escort_resumed")
            self.paused, self.pause_timer.left_ms = False, 0
            if self.paused_between:
                self.at_point = self.paused_between = False
                self._walk_on()
        if self.returning and self.is_back:
            self.returning = self.is_back = False
            if not self.paused:
                self._walk_on()
        fighting = me.actor.target is not None and me.actor.threat
        busy = fighting or self.paused or self.returning or me.motion.legs
        if self.active and not (busy or me.rooted or me.actor.stunned or me.actor.frozen):
            if self.at_point:
                self._leave_point()
            else:
                self._walk_on()

    def countdowns(self) -> list[Countdown]:
        """Return its timers that are running."""
        running: list[Countdown] = [self.departure] if self.departure.begun else []
        if self.active:
            running.append(self.check_timer)
        if self.paused and (self.pause_timer.left_ms or self._may_resume()):
            running.append(self.pause_timer)
        return running

    def _may_resume(self) -> bool:
        free = not (self.me.actor.threat or self.returning)
        return free and (self.at_point or self.paused_between)

    def _leave_point(self) -> None:
        self.at_point = False
        if self.point == len(self.nodes):
            self.end(False)
        elif self._next_point() and not self.me.motion.legs:
            self._walk_on()

    def _next_point(self) -> bool:
        if self.nodes:
            self.point += 1
        return 0 < self.point <= len(self.nodes)

    def _walk_on(self) -> None:
        if spots := [node.spot for node in self.nodes[max(self.point - 1, 0) :]]:
            self.me.motion.start(Escorted(spots, self.walks))

    def _stand(self) -> None:
        motion = self.me.motion
        if motion.kind_in(ACTIVE) == MoveKind.ESCORT:
            motion.expire()
        motion.stop()
        motion.idle()

    def _announce(self, event: str) -> None:
        self.script.hear(event, None, self.point, self.path_id)

    def _players(self) -> list[Unit]:
        """Return those who escort it. One player brings their whole group."""
        stored = filter(self.script.can_find, self.script.stored.get(PLAYERS, ()))
        players: list[Unit] = [each for each in stored if isinstance(each, Player)]
        if len(players) != 1:
            return players
        group = map(self.me.roster.unit_of, group_of(self.me.world, players[0].actor))
        return list(filter(self.script.can_find, group))

    def _is_escorted(self) -> bool:
        near = (self.me.gap_to(each) <= ESCORT_YARDS for each in self._players())
        return PLAYERS not in self.script.stored or any(near)

    def _fail_unescorted(self) -> None:
        """With its players gone it fails, runs its rows for a death, and despawns."""
        self.stop(0, self.quest, failed=True)
        self.script.hear("death", self.me)
        life.despawn(self.me, 1)

    def _settle_quest(self, failed: bool) -> None:
        world = self.me.world
        for player in self._players():
            if failed:
                progress.fail(world, player.actor, self.quest)
            elif self.me.gap_to(player) <= _CREDIT_YARDS:
                progress.event_happens(world, player.actor, self.quest)
