"""Someone with a chat and a browser at the real server, and copies of them that it has never seen."""

import json
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy import insert, select, update

from app.engine.connections import CONNECTIONS
from app.vault.sealing import digest
from app.vault.tables import people, records
from tests.benchmarks.apps import Apps
from tests.benchmarks.rig import Rig
from tests.harness import Chat, Spotter

CREDENTIALS = ("link", "account", "browser")


@dataclass
class Member:
    rig: Rig
    offline: Spotter
    keys: dict[str, str]
    today: date
    apps: Apps

    @property
    def link(self):
        return self.rig.link(self.keys["link"])

    @property
    def offline_chat(self):
        return Chat(self.offline, self.keys["link"])

    def day(self, offset):
        return str(self.today + timedelta(days=offset))

    async def call(self, tool, /, **arguments):
        return json.loads(await self.rig.ask(self.link, tool, arguments))

    async def get(self, path, /, **query):
        return await self._request("GET", path, params=query)

    async def post(self, path, /, file=None, **fields):
        form_cookie = secrets.token_hex()  # a new one, or the same post would get its first answer again
        form = fields | {"csrf": digest(form_cookie)[:32]}
        return await self._request("POST", path, form_cookie, data=form, files=file and {"file": ("export", file)})

    async def revision(self):
        """Every commit raises it."""
        mine = select(people.c.revision).where(people.c.id == (await self._store()).person_id)
        [row] = await self.offline.services.vault.database.rows(mine)
        return row.revision

    async def copies(self, count):
        return [replace(self, keys=keys) for keys in await copies(self.offline_chat, count)]

    @asynccontextmanager
    async def stranger(self):
        """A copy, which holds this one's accounts at the providers until it is deleted again."""
        [copy] = await self.copies(1)
        store = await copy._store()
        await copy.claim_apps()
        yield copy
        await self.offline.services.vault.delete_person(store)
        await self.claim_apps()

    async def claim_apps(self):
        store = await self._store()
        for source, connection in (await store.read(CONNECTIONS)).items():
            await self.offline.services.vault.claim(store, source, connection.account_id)

    async def _store(self):
        return (await self.offline_chat.person()).store

    async def _request(self, method, path, form_cookie="", **content):
        """It raises unless the page was served to this person. A redirect is not followed."""
        cookies = {"Cookie": f"spotter={self.keys['browser']}; spotter_form={form_cookie}"}
        response = await self.rig.http.request(method, self.rig.server.address + path, headers=cookies, **content)
        assert response.status_code < 400, f"{path}: {response.text}"
        assert not response.headers.get("location", "").startswith("/signin"), path
        return response


async def copies(chat, count):
    """So many more people, each with this one's records under a key of their own. Returns their credentials.

    Summaries are not copied.
    """
    vault, made = chat.spotter.services.vault, []
    originals = list(await (await chat.person()).store.everything())
    for _ in range(count):
        store, issued = await vault.create_person(None, CREDENTIALS)
        rows = [
            {"slot": slot, "version": version, "sealed": store.key.seal(name.encode() + b"\n" + body, slot, version)}
            for name, version, body in originals
            for slot in [store.key.slot(name)]
        ]
        async with vault.database.transaction() as connection:
            await connection.execute(insert(records).values(person_id=store.person_id, revision=1), rows)
            await connection.execute(update(people).where(people.c.id == store.person_id).values(revision=1))
        made.append(issued)
    return made
