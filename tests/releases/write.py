"""Writes this release's fixture: `python -m tests.releases.write`. A released one is never written again."""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter

from app import __version__
from app.vault import grants, tokens
from tests.faults.athlete import athlete_in, kind_of, kinds_of_record

HERE = Path(__file__).parent
CLIENT = tokens.CodeRequest(client_id="a-chat", redirect_uri="http://localhost/callback", code_challenge="challenge")


async def contents(store):
    """Each record as its own `Record` reads it, with the defaults that storage leaves out."""
    kinds, found = kinds_of_record(), {}
    for name, _, _ in sorted(await store.everything()):
        kind = kinds[kind_of(name, kinds)]
        content = await store.read(kind.at(*name.removeprefix(kind.name).split("/")[1:]))
        found[name] = {"version": kind.version, "content": TypeAdapter(kind.shape).dump_python(content, mode="json")}
    return found


async def grant(person):
    vault = person.services.vault
    pair = await tokens.exchange(
        vault, await grants.create(vault, person.store, "A chat", "read write", CLIENT), CLIENT
    )
    return {"access_token": pair.access, "refresh_token": pair.refresh}


async def write(data, folder):
    async with athlete_in(data) as athlete:
        records = await contents((await athlete.chat.person()).store)
        keys = {"link": athlete.chat.key, "account_key": athlete.browser.account_key}
        keys["grant"] = await grant(await athlete.chat.person())
        person = keys | {"now": athlete.world.clock().isoformat(), "ids": athlete.ids}
    with closing(sqlite3.connect(data / "spotter.db")) as database:
        dump = "".join(f"{line}\n" for line in database.iterdump())
    lines = (f"{json.dumps(name)}: {json.dumps(each, ensure_ascii=False)}" for name, each in records.items())
    folder.mkdir()
    (folder / "database.sql").write_text(dump)
    (folder / "person.json").write_text(json.dumps(person, indent=2) + "\n")
    (folder / "records.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(write(Path(data), HERE / __version__))
