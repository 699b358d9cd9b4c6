"""When a caster's spells are ready."""

from dataclasses import dataclass, field

from drypull_core.feed.view import ActorView


@dataclass(slots=True)
class Cooldowns:
    """One caster's cooldowns."""

    gcd_ends_ms: int = 0
    ready_ms: dict[str, int] = field(default_factory=dict)
    """When each spell that has been on cooldown is, or was, ready."""
    groups_ms: dict[str, int] = field(default_factory=dict)
    """The same for each `cooldown_group`."""
    locked_ms: dict[str, int] = field(default_factory=dict)
    """Until when an interrupt has locked each school."""

    def show(self, view: ActorView) -> None:
        view.gcd_ends_ms, view.cooldowns = self.gcd_ends_ms, dict(self.ready_ms)
