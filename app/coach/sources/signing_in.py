"""A sign-in at a provider, from the form to a connection.

It can outlast its request and take several, which any replica may serve, so each stage is kept in the person's store.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from app.coach.person import Person
from app.coach.sources import sync
from app.coach.sources.connections import SECRETS, TITLES, OtherAccount, connect
from app.coach.writes import new_id
from app.errors import BadInput, SpotterError, Unavailable
from app.providers.contract import Account
from app.providers.garmin import CodeNeeded
from app.training.values import value
from app.training.workouts import Source
from app.vault.reading import Draft, Reader
from app.vault.records import Record

log = logging.getLogger(__name__)

PATIENCE_S = 20  # how long a post waits for the outcome
PROOF_S = 240
STAGE_LIFE = timedelta(minutes=5)
CODE_TRIES = 3

type Proof = Callable[[], Awaitable[Account | CodeNeeded]]
type Stage = Literal["working", "code", "other_account", "failed"]


@value
class Challenge:
    needed: CodeNeeded
    expires_at: datetime
    tries_left: int


@value
class Attempt:
    id: str
    stage: Stage
    expires_at: datetime
    typed: dict[str, str] = field(default_factory=dict)  # for filling the form in again; never a secret
    challenge: Challenge | None = None
    account: Account | None = None  # proved, and waiting for leave to replace another
    problem: str | None = None
    refused: bool = False  # the problem lies in what was typed


_ATTEMPTS = Record(SECRETS.at("sign_ins").name, dict[Source, Attempt])


class UnderWay(BadInput):
    def __init__(self) -> None:
        super().__init__("An earlier sign-in is still under way. Wait for it, or cancel it and start again.")


async def attempt_at(person: Person, source: Source) -> Attempt | None:
    attempt = (await _attempts(person.store)).get(source)
    if attempt and attempt.expires_at <= person.now():
        return await _change(person, source, lambda current: current)  # which drops its secrets
    return attempt


async def begin(person: Person, source: Source, proof: Proof, typed: dict[str, str]) -> None:
    """Start a sign-in and wait a while for it. `attempt_at` then tells its stage, or None once it has connected."""

    def started(current: Attempt | None) -> Attempt:
        if current and current.stage == "working":
            raise UnderWay
        return Attempt(id=new_id("attempt"), stage="working", expires_at=person.now() + STAGE_LIFE, typed=typed)

    await _pursue(person, source, await _change(person, source, started), proof)


async def send_code(person: Person, code: str) -> None:
    """Garmin's second step. The try is counted first, so that posts at the same moment cannot share one."""

    def counted(current: Attempt | None) -> Attempt:
        if current and current.stage == "working":
            raise UnderWay
        if current is None or current.challenge is None:
            raise BadInput("That sign-in has expired. Start again with your password to get a new code.")
        if not code:
            raise BadInput("Enter the code that Garmin sent you, or the one in your authenticator app.")
        challenge = replace(current.challenge, tries_left=current.challenge.tries_left - 1)
        return _at("working", current, person.now() + STAGE_LIFE, challenge=challenge)

    attempt, garmin = await _change(person, "garmin", counted), person.services.garmin
    assert garmin and attempt.challenge
    await _pursue(person, "garmin", attempt, partial(garmin.finish_sign_in, attempt.challenge.needed, code))


async def replace_account(person: Person, source: Source) -> None:
    """The person agrees that the account which they just signed in to takes the earlier one's place."""
    attempt = await attempt_at(person, source)
    if attempt is None or attempt.account is None:
        raise BadInput("That sign-in has expired, and nothing was replaced. Sign in again.")
    await _connect(person, source, attempt, attempt.account, replacing=True)


async def cancel(person: Person, source: Source) -> None:
    await _change(person, source, lambda _: None)


async def _pursue(person: Person, source: Source, attempt: Attempt, proof: Proof) -> None:
    async def to_its_end() -> None:
        outcome = await _outcome(person, source, attempt, proof)
        await _change(person, source, lambda current: outcome if current and current.id == attempt.id else current)

    task = person.services.background.start(to_its_end(), must_finish=True)
    if (await asyncio.wait([task], timeout=PATIENCE_S))[0]:
        task.result()


async def _outcome(person: Person, source: Source, attempt: Attempt, proof: Proof) -> Attempt | None:
    try:
        async with asyncio.timeout(PROOF_S):
            proved = await proof()
        until = person.now() + STAGE_LIFE
        if isinstance(proved, CodeNeeded):
            challenge = Challenge(needed=proved, expires_at=until, tries_left=CODE_TRIES)
            return _at("code", attempt, until, challenge=challenge)
        try:
            await _connect(person, source, attempt, proved, replacing=False)
        except OtherAccount:
            return replace(_at("other_account", attempt, until), account=proved)
        return None
    except TimeoutError:
        return _failed(person, attempt, Unavailable(f"{TITLES[source]} did not answer in time. Try again later."))
    except SpotterError as error:
        return _failed(person, attempt, error)
    except Exception:
        log.exception("sign-in crashed", extra={"fields": {"source": source}})
        return _failed(person, attempt, Unavailable("Spotter hit a fault of its own while signing in. Tell the host."))


async def _connect(person: Person, source: Source, attempt: Attempt, account: Account, *, replacing: bool) -> None:
    async def write() -> None:
        current = await attempt_at(person, source)
        if current and current.id == attempt.id:  # else it was cancelled while the provider was thinking
            await connect(person, source, account, replacing=replacing)
            await cancel(person, source)
            await sync.start(person, source)

    await person.queued(write)  # here and not at the door, so that the chat's writes never wait for a sign-in


def _failed(person: Person, attempt: Attempt, error: SpotterError) -> Attempt:
    problem, challenge = str(error), attempt.challenge
    if challenge and challenge.tries_left:
        after = _at("code", attempt, challenge.expires_at, challenge=challenge)
    else:
        after = _at("failed", attempt, person.now() + STAGE_LIFE)
        if challenge and isinstance(error, BadInput):
            problem = f"That was the last of {CODE_TRIES} tries. Start again with your password to get a new code."
    return replace(after, problem=problem, refused=isinstance(error, BadInput))


def _at(stage: Stage, attempt: Attempt, until: datetime, challenge: Challenge | None = None) -> Attempt:
    return Attempt(id=attempt.id, stage=stage, expires_at=until, typed=attempt.typed, challenge=challenge)


async def _change[A: Attempt | None](person: Person, source: Source, step: Callable[[Attempt | None], A]) -> A:
    async def apply(draft: Draft) -> A:
        live = {name: each for name, each in (await _attempts(draft)).items() if each.expires_at > person.now()}
        after = step(live.pop(source, None))
        kept: Attempt | None = after
        draft.put(_ATTEMPTS, {**live, source: kept} if kept else live)
        return after

    return await person.store.change(apply)


async def _attempts(reader: Reader) -> dict[Source, Attempt]:
    [stored] = await reader.read_each([_ATTEMPTS])
    return stored if isinstance(stored, dict) else {}  # a damaged attempt must not block every later one
