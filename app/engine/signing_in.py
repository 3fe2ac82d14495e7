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

from app.engine import sync
from app.engine.access import Account, CodeNeeded
from app.engine.connections import CONNECTIONS, SECRETS, connect, is_held_by_another
from app.engine.connector import Fields
from app.engine.person import Person
from app.errors import BadInput, Blocked, SpotterError, Unavailable
from app.training.ids import new_id
from app.training.sources import Source, title
from app.training.values import value
from app.vault.reading import Draft
from app.vault.records import Record

log = logging.getLogger(__name__)

PATIENCE_S = 20  # how long a post waits for the outcome
PROOF_S = 240
STAGE_LIFE = timedelta(minutes=5)
CODE_TRIES = 3
_SHOWN_AGAIN = ("email", "domain")

type Proof = Callable[[], Awaitable[Account | CodeNeeded]]
type SignInStage = Literal["working", "code", "other_account", "failed"]


@value
class Challenge:
    needed: CodeNeeded
    expires_at: datetime
    tries_left: int


@value
class SignInAttempt:
    id: str
    stage: SignInStage
    expires_at: datetime
    typed: dict[str, str] = field(default_factory=dict)  # for filling the form in again; never a secret
    challenge: Challenge | None = None
    account: Account | None = None  # proved, and waiting for leave to replace another or to be moved here
    replaces: bool = True  # of a waiting `account`: the stored history came from another one
    held_elsewhere: bool = False  # of a waiting `account`: another Spotter account has it
    problem: str | None = None
    refused: bool = False  # the problem lies in what was typed
    blocked: bool = False  # the app refuses this server, so no other way of signing in would help


_ATTEMPTS = Record(SECRETS.at("sign_ins").name, dict[Source, SignInAttempt], expendable=True)


class UnderWay(BadInput):
    def __init__(self) -> None:
        super().__init__("An earlier sign-in is still under way. Wait for it, or cancel it and start again.")


async def attempt_at(person: Person, source: Source) -> SignInAttempt | None:
    attempt = (await person.store.read(_ATTEMPTS)).get(source)
    if attempt and attempt.expires_at <= person.now():
        return await _change(person, source, lambda current: current)  # which drops its secrets
    return attempt


async def begin(person: Person, source: Source, fields: Fields) -> None:
    """Start a sign-in and wait a while for it. `attempt_at` then tells its stage, or None once it has connected."""

    typed = {name: fields[name][:254] for name in _SHOWN_AGAIN if fields.get(name)}

    def started(current: SignInAttempt | None) -> SignInAttempt:
        if current and current.stage == "working":
            raise UnderWay
        return SignInAttempt(id=new_id("attempt"), stage="working", expires_at=person.now() + STAGE_LIFE, typed=typed)

    proof = partial(person.services.connectors[source].sign_in, fields)
    await _run(person, source, await _change(person, source, started), proof)


async def send_code(person: Person, source: Source, code: str) -> None:
    """A sign-in's second step. The try is counted first, so that posts at the same moment cannot share one."""

    def counted(current: SignInAttempt | None) -> SignInAttempt:
        if current and current.stage == "working":
            raise UnderWay
        if current is None or current.challenge is None:
            raise BadInput("That sign-in has expired. Start again with your password to get a new code.")
        if not code:
            raise BadInput(f"Enter the code that {title(source)} sent you, or the one in your authenticator app.")
        challenge = replace(current.challenge, tries_left=current.challenge.tries_left - 1)
        return _at("working", current, person.now() + STAGE_LIFE, challenge=challenge)

    attempt, connector = await _change(person, source, counted), person.services.connectors[source]
    assert attempt.challenge
    await _run(person, source, attempt, partial(connector.finish_sign_in, attempt.challenge.needed, code))


async def replace_account(person: Person, source: Source) -> None:
    """The person agrees that the account which they just signed in to takes the earlier one's place, or moves here."""
    attempt = await attempt_at(person, source)
    if attempt is None or attempt.account is None:
        raise BadInput("That sign-in has expired, and nothing was replaced. Sign in again.")
    await _connect(person, source, attempt, attempt.account, replacing=attempt.replaces)


async def ask_to_move(person: Person, source: Source, account: Account) -> None:
    """For an account that was proved before the person existed."""
    attempt = SignInAttempt(id=new_id("attempt"), stage="working", expires_at=person.now() + STAGE_LIFE)
    question = await _question(person, source, attempt, account)
    await _change(person, source, lambda _: question)


async def cancel(person: Person, source: Source) -> None:
    await _change(person, source, lambda _: None)


async def _run(person: Person, source: Source, attempt: SignInAttempt, proof: Proof) -> None:
    async def to_its_end() -> None:
        outcome = await _outcome(person, source, attempt, proof)
        await _change(person, source, lambda current: outcome if current and current.id == attempt.id else current)

    task = person.services.background.start(to_its_end(), must_finish=True)
    if (await asyncio.wait([task], timeout=PATIENCE_S))[0]:
        task.result()


async def _outcome(person: Person, source: Source, attempt: SignInAttempt, proof: Proof) -> SignInAttempt | None:
    try:
        async with asyncio.timeout(PROOF_S):
            proved = await proof()
        until = person.now() + STAGE_LIFE
        if isinstance(proved, CodeNeeded):
            challenge = Challenge(needed=proved, expires_at=until, tries_left=CODE_TRIES)
            return _at("code", attempt, until, challenge=challenge)
        if question := await _question(person, source, attempt, proved):
            return question
        await _connect(person, source, attempt, proved, replacing=False)
        return None
    except TimeoutError:
        return _failed(person, attempt, Unavailable(f"{title(source)} did not answer in time. Try again later."))
    except SpotterError as error:
        return _failed(person, attempt, error)
    except Exception:
        log.exception("sign-in crashed", extra={"fields": {"source": source}})
        return _failed(person, attempt, Unavailable("Spotter hit a fault of its own while signing in. Tell the host."))


async def _question(person: Person, source: Source, attempt: SignInAttempt, account: Account) -> SignInAttempt | None:
    """The stage that asks first, if connecting would cost this person their history or another their connection."""
    earlier = (await person.store.read(CONNECTIONS)).get(source)
    replaces = earlier is not None and earlier.account_id != account.id
    held_elsewhere = await is_held_by_another(person, source, account)
    if not (replaces or held_elsewhere):
        return None
    asking = _at("other_account", attempt, person.now() + STAGE_LIFE)
    return replace(asking, account=account, replaces=replaces, held_elsewhere=held_elsewhere)


async def _connect(
    person: Person, source: Source, attempt: SignInAttempt, account: Account, *, replacing: bool
) -> None:
    async def write() -> None:
        current = await attempt_at(person, source)
        if current and current.id == attempt.id:  # else it was cancelled while the provider was thinking
            await connect(person, source, account, replacing=replacing)
            await cancel(person, source)
            await sync.start(person, source)

    await person.queued(write)  # here and not around the page, so that the chat's writes never wait for a sign-in


def _failed(person: Person, attempt: SignInAttempt, error: SpotterError) -> SignInAttempt:
    problem, challenge = str(error), attempt.challenge
    blocked = isinstance(error, Blocked)
    if challenge and challenge.tries_left and not blocked:
        after = _at("code", attempt, challenge.expires_at, challenge=challenge)
    else:
        after = _at("failed", attempt, person.now() + STAGE_LIFE)
        if challenge and isinstance(error, BadInput):
            problem = f"That was the last of {CODE_TRIES} tries. Start again with your password to get a new code."
    return replace(after, problem=problem, refused=isinstance(error, BadInput), blocked=blocked)


def _at(
    stage: SignInStage, attempt: SignInAttempt, until: datetime, challenge: Challenge | None = None
) -> SignInAttempt:
    return SignInAttempt(id=attempt.id, stage=stage, expires_at=until, typed=attempt.typed, challenge=challenge)


async def _change[A: SignInAttempt | None](
    person: Person, source: Source, step: Callable[[SignInAttempt | None], A]
) -> A:
    async def apply(draft: Draft) -> A:
        live = {name: each for name, each in (await draft.read(_ATTEMPTS)).items() if each.expires_at > person.now()}
        after = step(live.pop(source, None))
        kept: SignInAttempt | None = after
        draft.put(_ATTEMPTS, {**live, source: kept} if kept else live)
        return after

    return await person.store.change(apply)
