"""The host's part in replacing a lost account key: a code that works once, for one person, and opens nothing alone."""

from datetime import timedelta

from sqlalchemy import delete, insert

from app.vault.credentials import NotAllowed, renew_account_key
from app.vault.sealing import digest, new_credential
from app.vault.store import Store
from app.vault.tables import recovery_codes
from app.vault.vault import Vault

RECOVERY_LIFE = timedelta(hours=24)


async def issue_code(vault: Vault, person_id: str) -> str:
    """The person's earlier code stops working."""
    code = new_credential()
    row = {"person_id": person_id, "digest": digest(code), "expires_at": vault.seconds(RECOVERY_LIFE)}
    async with vault.database.transaction() as connection:
        await connection.execute(delete(recovery_codes).where(recovery_codes.c.person_id == person_id))
        await connection.execute(insert(recovery_codes).values(row))
    return code


async def redeem(vault: Vault, store: Store, code: str) -> str:
    """A new account key. The old one ends, and every browser is signed out."""
    spend = delete(recovery_codes).where(
        recovery_codes.c.person_id == store.person_id,
        recovery_codes.c.digest == digest(code),
        recovery_codes.c.expires_at > vault.seconds(),
    )
    async with vault.changing(store) as connection:
        if not (await connection.execute(spend)).rowcount:
            raise NotAllowed("That code is wrong, used, expired or for another account. Ask the host for a new one.")
        return await renew_account_key(connection, store.key, vault.seconds())
