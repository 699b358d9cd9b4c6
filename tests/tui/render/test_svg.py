from xml.etree import ElementTree

import pytest
from rich.segment import Segment
from textual.strip import Strip

from drypull_tui.render.svg import strips_as_svg


@pytest.mark.parametrize("character", "\ufffe\uffff\ud800\udfff\x00\x08\x0b\x1f", ids=ord)
def test_a_character_that_xml_forbids_leaves_the_svg_well_formed(character):
    svg = strips_as_svg([Strip([Segment(f"a{character}b")])], f"T{character}")
    title, *rest = (
        each for each in ElementTree.fromstring(svg.encode()).itertext() if each.strip()
    )
    assert title == "T\ufffd"
    assert "".join(rest).replace("\ufffd", "") == "ab"
