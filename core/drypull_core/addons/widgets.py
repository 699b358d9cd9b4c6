"""What the addons have on the screen."""

from __future__ import annotations

from typing import Any

import msgspec

from drypull_core.addons.loading.source_bytes import as_text

KINDS = (
    "Button", "CheckButton", "ColorSelect", "DressUpModel", "EditBox", "FontString", "Frame",
    "GameTooltip", "LootButton", "MessageFrame", "Minimap", "Model", "PlayerModel", "ScrollFrame",
    "ScrollingMessageFrame", "SimpleHTML", "Slider", "StatusBar", "TabardModel", "Texture",
)  # fmt: skip


class Widget(msgspec.Struct, frozen=True, kw_only=True):
    """One visible widget, as `lua/client.lua` describes it."""

    id: int
    """Its place in the order of creation."""
    kind: str
    addon: str
    name: str | None = None
    parent: str | None = None
    """The name of the nearest ancestor that has one."""
    text: str | None = None
    """With any of the game's colour codes."""
    texture: str | None = None
    value: float | None = None
    min: float | None = None
    max: float | None = None
    width: float
    height: float
    alpha: float
    filled: float | None = None
    """From 0 to 1 for a bar, which is a StatusBar or a texture that keeps resizing."""
    red: float | None = None
    green: float | None = None
    blue: float | None = None
    parent_id: int | None = None
    group_id: int
    """Its highest ancestor below the screen itself."""
    group: str | None = None
    """That ancestor's name."""
    unit: str | None = None
    """Whose nameplate it is on."""
    shown_ms: float
    changed_ms: float | None = None


def from_lua(described: Any, addon_names: list[str]) -> Widget:
    """Return the widget that a Lua table describes."""
    fields: dict[str, Any] = {
        key.decode(): as_text(value) if isinstance(value, bytes) else value
        for key, value in described.items()
    }
    fields["addon"] = addon_names[fields["addon"] - 1]
    return Widget(**fields)
