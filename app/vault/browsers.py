"""What is kept for one browser for ten minutes, sealed under what only that browser has. No backup holds it."""

from datetime import timedelta

from sqlalchemy import delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.vault.sealing import BrokenSeal, digest, open_with, seal_with
from app.vault.tables import credentials, form_receipts, unsaved_keys
from app.vault.vault import Vault

KEPT_FOR = timedelta(minutes=10)


async def receipt_of(vault: Vault, post: str) -> bytes | None:
    """The answer to a form. `post` is a secret that only the same post from the same browser gives again."""
    live = form_receipts.c.expires_at > vault.seconds()
    rows = await vault.database.rows(select(form_receipts).where(form_receipts.c.digest == digest(post), live))
    return _opened(post, rows[0].sealed, form_receipts.name) if rows else None


async def keep_receipt(vault: Vault, post: str, answer: bytes, *, browser: str, page: str, lasting: bool) -> None:
    """It ends with the browser's sign-in and, unless it is `lasting`, with the same page's next receipt."""
    row = {
        "digest": digest(post),
        "browser": browser,
        "page": None if lasting else digest(page),
        "sealed": seal_with(post, answer, form_receipts.name),
        "expires_at": vault.seconds(KEPT_FOR),
    }
    earlier = (form_receipts.c.page == digest(page)) | (form_receipts.c.digest == digest(post))
    async with vault.database.transaction() as connection:
        if await _is_signed_in(connection, browser):
            await connection.execute(delete(form_receipts).where(earlier))
            await connection.execute(insert(form_receipts).values(row))
        await _sweep(vault, connection)


async def keep_unsaved(vault: Vault, cookie: str, id: str, content: bytes) -> bool:
    """False if this sign-in cookie has just stopped working."""
    sealed = seal_with(cookie, content, f"{unsaved_keys.name}/{id}")
    row = {"id": id, "browser": digest(cookie), "sealed": sealed, "expires_at": vault.seconds(KEPT_FOR)}
    async with vault.database.transaction() as connection:
        if signed_in := await _is_signed_in(connection, digest(cookie)):
            await connection.execute(insert(unsaved_keys).values(row))
    return signed_in


async def unsaved(vault: Vault, cookie: str) -> dict[str, bytes]:
    """By id, oldest first."""
    mine = (unsaved_keys.c.browser == digest(cookie)) & (unsaved_keys.c.expires_at > vault.seconds())
    rows = await vault.database.rows(select(unsaved_keys).where(mine).order_by(unsaved_keys.c.expires_at))
    return {
        row.id: content for row in rows if (content := _opened(cookie, row.sealed, f"{unsaved_keys.name}/{row.id}"))
    }


async def forget_unsaved(vault: Vault, cookie: str, ids: list[str]) -> None:
    mine = delete(unsaved_keys).where(unsaved_keys.c.browser == digest(cookie))
    async with vault.database.transaction() as connection:
        await connection.execute(mine.where(unsaved_keys.c.id.in_(ids)))


async def sweep(vault: Vault) -> None:
    async with vault.database.transaction() as connection:
        await _sweep(vault, connection)


async def _sweep(vault: Vault, connection: AsyncConnection) -> None:
    for table in (form_receipts, unsaved_keys):
        [key] = table.primary_key
        due = select(key).where(table.c.expires_at <= vault.seconds()).with_for_update(skip_locked=True)
        await connection.execute(delete(table).where(key.in_(due)))


async def _is_signed_in(connection: AsyncConnection, browser: str) -> bool:
    """And stays so until the transaction ends."""
    query = select(literal(True)).where(credentials.c.digest == browser).with_for_update(read=True, key_share=True)
    return bool(await connection.scalar(query))


def _opened(secret: str, sealed: bytes, place: str) -> bytes | None:
    try:
        return open_with(secret, sealed, place)
    except BrokenSeal:
        return None
