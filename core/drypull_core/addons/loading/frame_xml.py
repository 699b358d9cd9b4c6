"""Reads an addon's XML, and describes its widgets for `lua/templates.lua`.

A description is a dict. Its children are under the keys 1, 2, 3..., as a Lua list's are.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from drypull_core.support.errors import BadInput

MAX_DEPTH = 100
MAX_ELEMENTS = 200_000

Description = dict[str | int, Any]
DescribeScript = Callable[["Element"], Description]

_NUMBER_CALLS = {"id": "SetID", "alpha": "SetAlpha", "scale": "SetScale"}
_NUMBER_CALLS |= {"framelevel": "SetFrameLevel", "valuestep": "SetValueStep"}
_WORD_CALLS = {"framestrata": "SetFrameStrata", "justifyh": "SetJustifyH", "file": "SetTexture"}
_WORD_CALLS |= {"justifyv": "SetJustifyV", "orientation": "SetOrientation"}
_FLAG_CALLS = {"movable": "SetMovable", "resizable": "SetResizable", "checked": "SetChecked"}
_FLAG_CALLS |= {"enablemouse": "EnableMouse", "toplevel": "SetToplevel"}
_TEXTURE_ROLES = {
    f"{role.lower()}texture": f"{role}Texture"
    for role in ("Normal", "Pushed", "Highlight", "Disabled", "Checked", "DisabledChecked", "Thumb")
} | {"bartexture": "StatusBarTexture"}


@dataclass(slots=True)
class Element:
    """One element. Its text and values hold a character for each of the file's bytes."""

    written_tag: str
    attributes: dict[str, str]
    """By name in lower case."""
    line: int
    children: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    text_line: int = 0

    @property
    def tag(self) -> str:
        """The tag in lower case: the client ignores it."""
        return self.written_tag.lower()

    @property
    def text(self) -> bytes:
        """What is between its tags."""
        return _as_bytes("".join(self.pieces))

    def value(self, name: str) -> bytes | None:
        """Return an attribute, unless it is missing or empty."""
        return _as_bytes(self.attributes.get(name, "")) or None

    def number(self, name: str, default: float | None = None) -> float | None:
        """Return an attribute of this element, or of a wrapper such as AbsDimension inside it."""
        for element in (self, *self.children):
            try:
                found = float(element.attributes[name])
            except (KeyError, ValueError):
                continue
            return found if math.isfinite(found) else default
        return default

    def flag(self, name: str) -> bool | None:
        """Return a true or false attribute, or None."""
        return self.attributes[name].lower() == "true" if name in self.attributes else None

    def named(self, tag: str) -> list[Element]:
        """Return the children with a tag."""
        return [each for each in self.children if each.tag == tag]


def _as_bytes(text: str) -> bytes:
    try:
        return text.encode("latin-1")
    except UnicodeError:
        # Only a reference such as &#1046; gives a character above 255.
        return b"".join(each.encode("latin-1" if each < "\u0100" else "utf-8") for each in text)


def parse(data: bytes) -> Element:
    """Return the root element. Raises `BadInput`, with a line."""
    parser = expat.ParserCreate("iso-8859-1")
    open_elements, count = [Element("", {}, 0)], 0

    def refuse(cause: str) -> None:
        raise BadInput(cause, line=parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        if len(open_elements) > MAX_DEPTH or count > MAX_ELEMENTS:
            refuse(f"the XML is over the limit of {MAX_ELEMENTS} elements, or {MAX_DEPTH} deep")
        lowered = {name.lower(): value for name, value in attributes.items()}
        element = Element(tag, lowered, parser.CurrentLineNumber)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def text(piece: str) -> None:
        element = open_elements[-1]
        element.text_line = element.text_line or parser.CurrentLineNumber
        element.pieces.append(piece)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: open_elements.pop()
    parser.CharacterDataHandler = text
    # A comment inside a script must leave its lines behind.
    parser.CommentHandler = lambda comment: text("\n" * comment.count("\n"))
    parser.EntityDeclHandler = lambda name, *_: refuse(
        f"it declares the XML entity {name[:80]}, and entities are not expanded"
    )
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise BadInput(cause, line=error.lineno) from None
    return open_elements[0].children[0]


def describe(element: Element, file: int, script: DescribeScript, **more: Any) -> Description:
    """Return the description of a widget or a template, with all that is inside it."""
    size = next(iter(element.named("size")), Element("", {}, 0))
    description: Description = {
        "kind": element.written_tag,
        "file": file,
        "line": element.line,
        **{key: element.value(key) for key in ("name", "inherits", "parent", "text")},
        "virtual": element.flag("virtual"),
        "hidden": element.flag("hidden"),
        "fills": element.flag("setallpoints"),
        "width": size.number("x"),
        "height": size.number("y"),
        "anchors": [_anchor(each) for group in element.named("anchors") for each in group.children],
        "scripts": [script(each) for group in element.named("scripts") for each in group.children],
    }
    description.update(more.items())
    description["calls"] = list(_calls(element, description["kind"].lower() == "texture"))
    parts = (describe(child, file, script, **about) for child, about in _parts(element))
    return description | dict(enumerate(parts, 1))


def _parts(element: Element) -> Iterator[tuple[Element, dict[str, Any]]]:
    for child in element.children:
        if child.tag == "layers":
            for layer in child.children:
                yield from ((region, {"layer": layer.value("level")}) for region in layer.children)
        elif child.tag == "frames":
            yield from ((frame, {"is_frame": True}) for frame in child.children)
        elif child.tag == "scrollchild":
            yield from ((frame, {"is_frame": True, "role": "scrolled"}) for frame in child.children)
        elif child.tag in _TEXTURE_ROLES:
            yield child, {"kind": "Texture", "role": _TEXTURE_ROLES[child.tag]}
        elif child.tag in ("buttontext", "normaltext"):
            yield child, {"kind": "FontString", "role": "label"}


def _anchor(anchor: Element) -> Description:
    offset = next(iter(anchor.named("offset")), anchor)
    return {
        "point": anchor.value("point"),
        "to": anchor.value("relativeto"),
        "at": anchor.value("relativepoint"),
        "x": offset.number("x", 0),
        "y": offset.number("y", 0),
    }


def _calls(element: Element, is_texture: bool) -> Iterator[list[Any]]:
    """Yield the methods that set a widget up, with their arguments. It may lack some."""
    for name in element.attributes:
        if name in _NUMBER_CALLS:
            yield [_NUMBER_CALLS[name], element.number(name, 1)]
        elif name in _WORD_CALLS:
            yield [_WORD_CALLS[name], element.value(name)]
        elif name in _FLAG_CALLS:
            yield [_FLAG_CALLS[name], element.flag(name)]
    if "maxvalue" in element.attributes:
        yield ["SetMinMaxValues", element.number("minvalue", 0), element.number("maxvalue", 0)]
    if "defaultvalue" in element.attributes:
        yield ["SetValue", element.number("defaultvalue", 0)]
    for child in element.children:
        if child.tag in ("color", "barcolor"):
            method = "SetStatusBarColor" if child.tag == "barcolor" else "SetTextColor"
            if is_texture:
                method = "SetVertexColor" if element.value("file") else "SetTexture"
            yield [method, *(child.number(part, 0) for part in "rgb"), child.number("a", 1)]
        elif child.tag == "fontheight":
            yield ["SetFont", element.value("font") or b"Fonts\\FRIZQT__.TTF", child.number("val")]
        elif child.tag == "backdrop":
            backdrop = {"bgFile": child.value("bgfile"), "edgeFile": child.value("edgefile")}
            insets = dict.fromkeys(("left", "right", "top", "bottom"), 0)
            yield ["SetBackdrop", backdrop | {"insets": insets}]
