import pytest

from tests.core.rules.yard import CAST, CONTENT


@pytest.fixture
def yard(arena):
    """Start a world with the cast of yard.py, and play some lines."""

    def start(picture, toml="", *lines, **options):
        return arena(picture, toml, cast=CAST, include=(CONTENT,), **options).play(*lines)

    return start
