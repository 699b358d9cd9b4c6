"""Speech, emotes and logging in again."""

import pytest

from tests.core.rules.yard import failures


@pytest.mark.parametrize(("text", "quoted"), [(".a b", ".a b"), ("." + "x" * 99, "." + "x" * 79)])
def test_an_unknown_dot_command_is_quoted_up_to_80_characters(yard, text, quoted):
    refused = yard("a", "", f'as a say "{text}"').one("refused")
    assert (refused.reason, refused.detail) == ("unknown_command", quoted)


def test_an_emote_names_its_number_and_its_target(yard):
    emoted = yard("Ha", "", "as a emote 101 mob").one("emoted")
    assert (emoted.actor, emoted.emote, emoted.target) == ("a", 101, "mob")


def test_logging_out_breaks_off_a_cast(yard):
    assert failures(yard("Ha", "", "as a cast slow mob", "as a relog")) == [
        ("interrupted", "stopped")
    ]
