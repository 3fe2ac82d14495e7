"""Restoring what the coach remembers. Ids that follow from the old account's seed are made again for this one."""

from dataclasses import replace

from app.coach.followup.decisions import derived_decisions
from app.coach.restoring.merging import Merge
from app.records.memory import DECISIONS, FORGOTTEN, MAX_NOTES, Question, anomaly_id, id_seed
from app.records.proposals import CLOSED_KEPT, KEYS_KEPT, Proposal
from app.training.followup.notes import Decision
from app.vault.records import Record


async def add_proposals(merge: Merge, record: Record[tuple[Proposal, ...]]) -> None:
    """Only those that are over, which allow nothing. Decisions follow from them."""
    ours, theirs = await merge.both(record)
    now, known = merge.person.now(), {each.id for each in ours}
    missing = [each for each in theirs if each.id not in known]
    over = [each for each in missing if each.state_at(now) != "pending"]
    merge.leave_out("Proposals", len(missing) - len(over), "pending")
    most = None if merge.is_new else CLOSED_KEPT + sum(each.state_at(now) == "pending" for each in ours)
    merge.draft.put(record, (*merge.add_items("Past proposals", ours, over, most)[len(ours) :], *ours))


async def add_automatic_keys(merge: Merge, record: Record[tuple[str, ...]]) -> None:
    """So that what was turned down is not proposed again."""
    ours, theirs = await merge.both(record)
    merge.draft.put(record, (*(each for each in theirs if each not in ours), *ours)[-KEYS_KEPT:])


async def add_questions(merge: Merge, record: Record[dict[str, Question]]) -> None:
    (ours, theirs), seed = await merge.both(record), await id_seed(merge.draft)
    theirs = {anomaly_id(seed, each.anomaly): each for each in theirs.values()}
    merge.draft.put(record, merge.add("Answers about the plan", ours, theirs, MAX_NOTES))


async def add_decisions(merge: Merge, record: Record[dict[str, Decision]]) -> None:
    """After the season and the proposals."""
    (ours, theirs), ids = await merge.both(record), await _ids_here(merge)
    forgotten = await merge.draft.read(FORGOTTEN)
    renamed = (replace(each, id=ids.get(id, id)) for id, each in theirs.items())
    wanted = {each.id: each for each in renamed if each.id not in forgotten}
    merge.draft.put(record, merge.add("Decisions", ours, wanted, MAX_NOTES))


async def add_forgotten(merge: Merge, record: Record[tuple[str, ...]]) -> None:
    """None that the account shows."""
    (ours, theirs), ids, store = await merge.both(record), await _ids_here(merge), merge.person.store
    held = {*ours, *await derived_decisions(store, await id_seed(store)), *await store.read(DECISIONS)}
    added = [ids[id] for id in theirs if id in ids and ids[id] not in held]
    merge.draft.put(record, (*added, *ours)[-MAX_NOTES:])


async def _ids_here(merge: Merge) -> dict[str, str]:
    """From the file's id of each derived decision to this account's."""
    here = await derived_decisions(merge.draft, await id_seed(merge.draft))
    if merge.file.id_seed:
        return dict(zip(await derived_decisions(merge.draft, merge.file.id_seed), here, strict=True))
    # Without the seed, an edited one is known by its day and origin, and among several by its words.
    ids: dict[str, str] = {}
    for old in merge.file.read(DECISIONS).values():
        alike = [each for each in here.values() if (each.day, each.origin) == (old.day, old.origin)]
        found = alike if len(alike) == 1 else [each for each in alike if each.text == old.text]
        if found and found[0].id not in ids.values():
            ids[old.id] = found[0].id
    return ids
