from decimal import Decimal
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.script.event_index import EventIndex
from drypull_core.script.matching import FieldTest, LooseTest, failing

NUMBERS = st.integers(0, 4) | st.sampled_from([Decimal("1.5"), Decimal(2)])
TEXTS = st.sampled_from(["", "gate", "The gate", "|cff00ff00ga|rte", "wall\ngate", "GATE"])
ORDER = st.sampled_from(["=", "!=", "<", "<=", ">", ">="])
TESTS = st.one_of(
    st.builds(FieldTest, st.sampled_from(["ms", "a", "b"]), ORDER, NUMBERS),
    st.builds(FieldTest, st.sampled_from("ab"), st.sampled_from(["=", "!=", "~"]), TEXTS),
    st.builds(LooseTest, st.sampled_from("ab"), st.sampled_from(["=", "~"]), TEXTS),
)
ANYTHING = st.none() | NUMBERS | TEXTS | st.tuples(TEXTS) | st.lists(TEXTS, max_size=2)
EVENTS = st.builds(SimpleNamespace, ms=st.integers(0, 4), a=st.none() | TEXTS, b=ANYTHING)


@settings(max_examples=200)
@given(st.lists(EVENTS, max_size=12), st.lists(TESTS, max_size=2), st.integers(0, 6))
def test_the_index_finds_what_a_scan_does_as_the_run_grows(events, tests, start):
    rows, index = list(enumerate(sorted(events, key=lambda event: event.ms))), EventIndex()
    for end in (len(rows) // 2, len(rows)):
        index.extend(rows[index.end : end], end)
        found = [row for row in index.candidates(start, tests) if not failing(tests, row[1])]
        assert found == [row for row in rows[start:end] if not failing(tests, row[1])]


def test_many_checks_test_each_event_only_a_few_times(arena, monkeypatch):
    calls, holds, count = [], FieldTest.holds, 600
    monkeypatch.setattr(FieldTest, "holds", lambda *args: calls.append(1) or holds(*args))
    lines = [f"as a say line_{n}_" for n in range(count)]
    for n in range(count):
        lines += [f"expect said text=line_{n}_", f"expect 1 said text~line_{n}_"]
        lines += [f"expect no said text~other_{n}", f"expect {count} said actor=a"]
    arena("Ha").play(*lines)
    assert len(calls) < 20 * len(lines)
