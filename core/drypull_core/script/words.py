"""Splitting a line into words."""

from __future__ import annotations

import re

from drypull_core.support.errors import BadInput

_QUOTED = r'"(?:\\.|[^"\\])*+"'
_WORD = re.compile(rf"(?:{_QUOTED}|\[[^\[\]]*+\]|\{{[^{{}}]*+\}}|\S)++")
_CURLY_QUOTED = re.compile(r'(?<![^\s=~])[“„]([^“”"]*)[”“]')
_WHOLE_QUOTE = re.compile(_QUOTED)
_ESCAPE = re.compile(r"\\(.)")
_MAX_CHARACTERS = 8192


def split(line: str) -> list[str]:
    """Return the words before any `#` comment. Quotes and brackets hold spaces, and are kept."""
    if len(line) > _MAX_CHARACTERS:
        raise BadInput(f"the line is over the limit of {_MAX_CHARACTERS} characters")
    if '"' not in line:
        line = _CURLY_QUOTED.sub(r'"\1"', line)
    words = []
    for word in _WORD.findall(line):
        if word.startswith("#"):
            break
        words.append(word)
    return words


def is_quoted(word: str) -> bool:
    """Tell whether a word is one whole quotation."""
    return _WHOLE_QUOTE.fullmatch(word) is not None


def unquote(word: str) -> str:
    """Return a word without its quotes, if it has them."""
    if is_quoted(word):
        return _ESCAPE.sub(lambda found: "\n" if found[1] == "n" else found[1], word[1:-1])
    if word.startswith('"'):
        raise BadInput(f"the quotation {word[:40]} is not closed")
    return word


def quote(text: str) -> str:
    """Return `text` as one word that `unquote` reads back."""
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
