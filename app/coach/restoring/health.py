"""Restoring the profile, injuries and thresholds, none of which may free anything in an account that is in use."""

from dataclasses import replace
from operator import attrgetter

from app.coach.restoring.merging import Merge, by, stated
from app.errors import BadInput
from app.records.injuries import INJURIES, MAX_KEPT, MAX_OPEN, Injuries
from app.records.profile_changes import save_profile
from app.training.endurance.thresholds import Threshold, Thresholds
from app.training.followup.past_restrictions import PastRestrictions
from app.training.injuries.injury import Injury
from app.training.profile import Profile
from app.vault.records import Record

_PROFILE, _INJURIES = "Profile entries", "Injuries"
_ID = attrgetter("id")
_MAX_LISTED = 100  # trips, and pairs of shoes
_GATE_READS = ("ftp", "run_speed", "threshold_hr")  # what is easy, for someone whose training is restricted


async def add_profile(merge: Merge, record: Record[Profile]) -> None:
    ours, theirs = await merge.both(record)
    if merge.is_new:  # the history was lived in the file's zone, whatever this browser told pairing
        both = replace(ours, **stated(theirs, Profile()))
        merge.count(_PROFILE, len(stated(replace(both, supplied_by={}), ours)))
        merge.draft.put(record, both)
        return
    # "Not pregnant" would stop the coach from asking.
    facts = replace(theirs, trips=(), shoes=(), supplied_by={}, pregnant=theirs.pregnant or None)
    both = merge.fill(_PROFILE, ours, facts, Profile())
    supplied_by = {name: source for name, source in theirs.supplied_by.items() if name in stated(both, ours)}
    free = [new for new in theirs.trips if all(new.end < old.start or old.end < new.start for old in ours.trips)]
    merge.leave_out("Trips", len(set(theirs.trips) - {*free, *ours.trips}), "differs")
    trips = merge.add_items("Trips", ours.trips, free, _MAX_LISTED, key=attrgetter("start"))
    shoes = merge.add_items("Shoes", ours.shoes, theirs.shoes, _MAX_LISTED, key=lambda each: each.name.casefold())
    trips = tuple(sorted(trips, key=attrgetter("start")))
    await save_profile(merge.draft, replace(both, trips=trips, shoes=shoes, supplied_by=ours.supplied_by | supplied_by))


async def add_injuries(merge: Merge, record: Record[Injuries]) -> None:
    """One that the account knows stays as it is there. A resolved one does not answer a question that is open there."""
    ours, theirs = await merge.both(record)
    missing = merge.missing(_INJURIES, by(_ID, ours.known), by(_ID, theirs.known))
    answers = [missing.pop(each.id) for each in ours.unclear if each.id in missing]
    merge.leave_out(_INJURIES, sum(not each.is_open for each in answers), "loosens")
    offered = [*missing.values(), *(each for each in answers if each.is_open)]
    still_open = [each for each in offered if each.is_open]
    if still_open and sum(each.is_open and not each.is_stop for each in (*ours.known, *still_open)) > MAX_OPEN:
        raise BadInput(
            f"With this export's injuries, more than {MAX_OPEN} would be open. Nothing was changed. "
            "Resolve those that are over, then import it again."
        )
    if len(ours.known) + len(offered) > MAX_KEPT:  # an open one is never the one that has no room
        offered.sort(key=lambda each: not each.is_open)
    known = merge.add_items(_INJURIES, ours.known, offered, max(MAX_KEPT, len(ours.known) + len(still_open)))
    unclear = merge.add_items("Injuries to ask about", ours.unclear, _without(theirs, known).unclear)
    # An app's injury counts as taken only if it is here, or the file could keep a sync from ever adding it.
    here = {*map(_ID, known), *map(_ID, unclear)}
    filed = (*ours.filed, *(id for id in theirs.filed if merge.is_new or id in here))
    merge.draft.put(record, _without(Injuries(known=known, unclear=unclear, filed=tuple(dict.fromkeys(filed))), known))


async def add_past_restrictions(merge: Merge, record: Record[tuple[PastRestrictions, ...]]) -> None:
    """Not for the account's own injuries, whose return may be dated from them."""
    ours, theirs = await merge.both(record)
    own = {each.id for each in (await merge.person.store.read(INJURIES)).known}
    merge.draft.put(record, (*ours, *(each for each in theirs if each.injury_id not in own and each not in ours)))


async def add_thresholds(merge: Merge, record: Record[tuple[Threshold, ...]]) -> None:
    """None may take the place of one that holds in the account."""
    ours, theirs = await merge.both(record)
    key, what, today = attrgetter("kind", "source", "since"), "Thresholds", await merge.person.today()
    missing = merge.missing(what, by(key, ours), by(key, (each for each in theirs if merge.takes(each.source))))
    taken: set[Threshold] = set()
    for kind in {each.kind for each in missing.values()}:
        offered = [each for each in missing.values() if each.kind == kind]
        holds = Thresholds(ours).on(kind, today)
        if holds is None and merge.restricted and kind in _GATE_READS:
            merge.leave_out(what, len(offered), "loosens")
            continue
        first = min((each.since for each in ours if each.kind == kind), default=None)
        earlier = [each for each in offered if first is None or each.since < first]
        harmless = first is None or Thresholds((*ours, *earlier)).on(kind, today) == holds
        taken.update(earlier if harmless else ())
        merge.leave_out(what, len(set(offered) - taken), "differs")
    merge.count(what, len(taken))
    merge.draft.put(record, (*ours, *(each for each in missing.values() if each in taken)))


def _without(injuries: Injuries, known: tuple[Injury, ...]) -> Injuries:
    """Without the questions that these injuries answer."""
    ids = set(map(_ID, known))
    return replace(injuries, unclear=tuple(each for each in injuries.unclear if each.id not in ids))
