import pytest

from drypull_core.support import encodings, files
from drypull_core.support.errors import BadInput
from tests.command import drypull


def line(words):
    return f"# a file\ntitle = '{words}'\n"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Привет", "cp1251"),
        ("Ты заплатишь за это, СМЕРТНЫЙ!", "cp1251"),
        ("你好", "gbk"),
        ("你们这些凡人，竟敢挑战我！", "gbk"),
        ("你們這些凡人，竟敢挑戰我！", "big5"),
        ("감히 나에게 도전하다니, 어리석은 필멸자여!", "cp949"),
    ],
)
def test_a_code_page_is_guessed_with_a_warning(words, encoding):
    found = encodings.decoded(line(words).encode(encoding))
    assert (found.text, found.line) == (line(words), 2)
    assert "encoding" in found.doubt


@pytest.mark.parametrize("words", ["Grüße, Jäger", "it’s warm — très chaud…", "¿Añadir? Ação"])
def test_western_text_needs_no_warning(words):
    assert encodings.decoded(line(words).encode("cp1252")) == (line(words), "", None)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_spoils_nothing_else(mark):
    found = encodings.decoded(mark + "Grüße Привет\n".encode() + b"# caf\xe9")
    assert (found.text, found.line) == ("Grüße Привет\n# café", 2)


def test_text_that_fits_no_guess_is_warned_of():
    assert "looks wrong" in encodings.decoded(line("Zażółć gęślą").encode("cp1250")).doubt


@pytest.mark.parametrize("head", ["# coding: cp1250", "-- -*- coding: windows-1250 -*-"])
def test_a_comment_states_the_encoding_until_the_file_is_saved_as_utf8(head):
    text = f"{head}\nZażółć"
    assert encodings.decoded(text.encode("cp1250")) == (text, "", None)
    assert encodings.decoded(text.encode()) == (text, "", None)


def test_the_environment_states_the_encoding(monkeypatch):
    monkeypatch.setenv("DRYPULL_ENCODING", "koi8-r")
    assert files.decode("Привет".encode("koi8-r")) == "Привет"


@pytest.mark.parametrize("name", ["klingon", "zlib", "ascii"])
def test_an_encoding_that_does_not_fit_is_an_error(name):
    with pytest.raises(BadInput, match=f"encoding '?{name}"):
        encodings.decoded(f"# coding: {name}\n".encode() + b"\xe9")


def test_the_command_warns_of_a_guess_in_any_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes('include = ["stockade"]\ntitle = "Тюрьма"\n'.encode("cp1251"))
    result = drypull("show", path, "title")
    assert "Тюрьма" in result.out
    assert "mine.toml:2: this is not UTF-8, so its encoding is guessed to be cp1251" in result.err
