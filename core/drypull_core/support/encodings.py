"""Working out how a file's bytes were meant, and saying so when that is a guess."""

from __future__ import annotations

import codecs
import os
import re
from typing import NamedTuple

from drypull_core.support.errors import BadInput

VARIABLE = "DRYPULL_ENCODING"
"""Names the encoding of every file that is not Unicode and does not state its own."""

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 2**16
_STATED = rb"(?i)(?:[^\n]*\n)??[^\n]*?(?:#|--|/\*|<!--)[^\n]*?coding[:=][ \t]*([-\w]+)"
_STRAY = "[\udc80-\udcff]"
_WESTERN_MARKS = "‘’‚“”„…–—«»¡¿°€©®™·•´×§\xa0"
_RUSSIAN_VOWELS = "аеёиоуыэюяіїє"
# Each code page, the narrower one that holds its everyday characters, and their range in that.
_EAST_ASIAN = (
    ("cp949", "euc-kr", b"\xb0\xa1", b"\xc8\xfe"),
    ("gb18030", "gb2312", b"\xa1\xa1", b"\xd7\xf9"),
    ("cp950", "big5", b"\xa1\x40", b"\xc6\x7e"),
)
_MIN_KOREAN_CHARACTERS = 8
_HOW_TO_STATE = (
    "save it as UTF-8, or state its encoding in a comment on line 1, as `coding: {}`, or in "
    + VARIABLE
)


class Decoded(NamedTuple):
    """A file's text. `doubt` is a warning where the encoding was guessed, about `line`."""

    text: str
    doubt: str = ""
    line: int | None = None


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Return the text with `\\n` line ends. `encoding` is for bytes that are not Unicode."""
    if wide := _wide_encoding(data):
        found = Decoded(_as(data, wide))
    else:
        try:
            found = Decoded(data.decode("utf-8"))
        except UnicodeDecodeError as error:
            found = _not_unicode(data, encoding, data.count(b"\n", 0, error.start) + 1)
    if "\0" in found.text:
        raise BadInput("this is a binary file, not text")
    # DOS editors end a file with Ctrl-Z.
    text = found.text.lstrip("\ufeff").rstrip("\x1a")
    return found._replace(text=text.replace("\r\n", "\n").replace("\r", "\n"))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:512]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _as(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
        text.encode()
    except LookupError:
        cause = f"unknown encoding {encoding[:40]!r}; try cp1251, cp1252, gbk or big5"
        raise BadInput(cause) from None
    except ValueError:
        raise BadInput(f"this is not text in the encoding {encoding}") from None
    return text


def _not_unicode(data: bytes, encoding: str | None, line: int) -> Decoded:
    if comment := re.match(_STATED, data[:1024]):
        encoding = comment[1].decode()
    encoding = encoding or os.environ.get(VARIABLE)
    is_utf8 = data.startswith(codecs.BOM_UTF8) or re.fullmatch(r"(?i)utf.?8", encoding or "")
    if encoding and not is_utf8:
        return Decoded(_as(data, encoding))
    escaped = data.decode("utf-8", "surrogateescape")
    strays = len(re.findall(_STRAY, escaped))
    good = len(escaped) - len(escaped.encode("ascii", "ignore")) - strays
    sample = _lines_to_judge(data)
    if not is_utf8 and good < strays and (guess := _code_page(sample)):
        doubt = f"this is not UTF-8, so its encoding is guessed to be {guess}; "
        return Decoded(data.decode(guess, "replace"), doubt + _HOW_TO_STATE.format(guess), line)
    text = re.sub(_STRAY, _as_western, escaped)
    if good or is_utf8:
        doubt = "this line has a byte that is not UTF-8, and it is read in the encoding cp1252; "
        return Decoded(text, doubt + "type that character again, and save as UTF-8", line)
    if _looks_western(sample.decode("cp1252", "replace")):
        return Decoded(text)
    doubt = "this is not UTF-8, and is read in the encoding cp1252, which looks wrong; "
    return Decoded(text, doubt + _HOW_TO_STATE.format("cp1250"), line)


def _as_western(stray: re.Match[str]) -> str:
    return bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace")


def _lines_to_judge(data: bytes) -> bytes:
    lines, size = [], 0
    for line in data.split(b"\n"):
        if not line.isascii() and size < _SAMPLE_BYTES:
            lines.append(line)
            size += len(line)
    return b"\n".join(lines)


def _code_page(sample: bytes) -> str | None:
    """Return the code page of text whose words are wholly outside ASCII, if one fits."""
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(len(run) for run in runs if len(run) > 2) * 3 < sum(map(len, runs)):
        return None
    if _looks_russian(sample.decode("cp1251", "replace")):
        return "cp1251"
    for page, narrower, first, last in _EAST_ASIAN:
        text = sample.decode(page, "replace")
        codes = [each.encode(narrower, "replace") for each in text if not each.isascii()]
        everyday = sum(len(code) == 2 and first <= code <= last for code in codes)
        # Korean's range lies inside Chinese's, so a few characters cannot tell them apart.
        enough = _MIN_KOREAN_CHARACTERS if page == "cp949" else 1
        if everyday >= max(enough, 0.9 * len(codes)) and "\ufffd" not in text:
            return page
    return None


def _looks_russian(text: str) -> bool:
    words = re.findall(r"[^\x00-\x7f«»…–—№“”„\xa0]+", text)
    letters = "".join(words).lower()
    is_word = "[А-ЯЁІЇЄ]?[а-яёіїє]+|[А-ЯЁІЇЄ]+"
    in_words = sum(len(word) for word in words if re.fullmatch(is_word, word))
    vowels = sum(map(letters.count, _RUSSIAN_VOWELS))
    return bool(letters) and in_words >= 0.9 * len(letters) and vowels >= 0.25 * len(letters)


def _looks_western(text: str) -> bool:
    others = re.findall(r"[^\x00-\x7f]", text)
    is_plausible = all(
        each in _WESTERN_MARKS or (each >= "À" and each.isalpha()) for each in others
    )
    return is_plausible and not re.search(r"[^\W\x00-\x7f]{4}", text)
