"""What the cache gives up first, and what it never exceeds."""

from functools import partial
from types import SimpleNamespace

import pytest

from app.vault import cache
from app.vault.cache import Derived, Opened, RecordCache

MONTH = Opened("decoded", revision=1, stored_size=10_000)


@pytest.fixture
def timer(monkeypatch):
    timer = SimpleNamespace(now=0)
    monkeypatch.setattr(cache, "TTLCache", partial(cache.TTLCache, timer=lambda: timer.now))
    return timer


@pytest.fixture
def people(monkeypatch, timer):
    limits = {"MAX_RECENT": 400_000, "MAX_EARLIER": 400_000, "SHARE": 40_000}
    for name, size in limits.items():
        monkeypatch.setattr(cache, f"{name}_BYTES", size)
    monkeypatch.setattr(cache, "MAX_BYTES_A_PERSON", 300_000)
    return RecordCache()


def visit(people, person, months=10):
    """Read a profile and so many months, and derive one small value from them all."""
    own, names = people.of(person, revision=1), [f"month {number}" for number in range(months)]
    own.keep(1, {"profile": Opened("decoded", revision=1, stored_size=300)})
    for name in names:
        own.keep(1, {name: MONTH})
    own.keep_derived("load", Derived(42, None, dict.fromkeys(names, 1)))


def held(people, person):
    own = people.of(person, revision=1)
    return {key for key in ("profile", "month 0", "month 9", "load") if own.record(key) or own.derived(key)}


def test_earlier_callers_lose_their_oldest_records_and_keep_what_was_derived(people):
    for person in "abcdefgh":
        visit(people, person)

    assert held(people, "h") == {"profile", "month 0", "month 9", "load"}
    assert held(people, "a") == {"profile", "month 9", "load"}


def test_a_record_that_was_read_again_outlasts_those_that_were_not(people):
    visit(people, "a")
    people.of("a", revision=1).record("month 0")
    for person in "bcd":
        visit(people, person)

    assert "month 0" in held(people, "a")


def test_a_crowd_pushes_out_whoever_called_longest_ago(people):
    crowd = list(map(str, range(100)))
    for person in crowd:
        visit(people, person)

    assert sum(each.size for each in people._alive.values()) <= 800_000
    assert "load" in held(people, crowd[-10])
    assert not held(people, crowd[0])


def test_one_persons_overflow_costs_neither_their_small_values_nor_anyone_else(people):
    visit(people, "neighbour", months=5)
    visit(people, "a")
    own = people.of("a", revision=1)
    for number in range(10, 120):
        own.keep(1, {f"month {number}": MONTH})

    assert own.size <= 300_000
    assert held(people, "a") == {"profile", "load"}
    assert held(people, "neighbour") == {"profile", "month 0", "load"}


def test_values_that_are_not_spare_cannot_grow_without_bound_either(people):
    visit(people, "a")
    own = people.of("a", revision=1)
    for number in range(1000):
        own.keep_derived(number, Derived(number, None, {"month 0": 1}), size=5000)

    assert own.size <= 300_000
    assert own.derived(999) and not own.derived(0)


def test_forgetting_someone_also_reaches_an_earlier_caller(people):
    for person in "abcd":
        visit(people, person)

    people.forget("a")

    assert not held(people, "a")


def test_an_idle_earlier_caller_leaves_memory_at_anyones_next_call(people, timer):
    for person in "abcd":
        visit(people, person)
    timer.now += cache.IDLE_SECONDS

    people.of("d", revision=1)

    assert "a" not in people._alive
