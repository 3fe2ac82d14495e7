"""All that Spotter asks of openGym. A document can be megabytes, so work on one is kept off the event loop."""

import asyncio
from pathlib import Path

from app.engine.access import Access, Account, Clock
from app.engine.probing import Probe
from app.errors import Conflict
from app.providers.http import Http
from app.providers.opengym.api import signin, writing
from app.providers.opengym.api.client import Client, Server, Stale
from app.providers.opengym.api.document import Document
from app.providers.opengym.api.editing import Context, Operation
from app.providers.opengym.api.exercises import read_library
from app.providers.opengym.api.gym import GymDocument
from app.providers.opengym.api.reading import Contents, read_contents
from app.training.exercises import Catalogue
from app.training.values import Json


class OpenGym:
    def __init__(self, http: Http, clock: Clock, *, url: str, catalogue_path: Path | None = None) -> None:
        self._server = Server(http, url)
        self._clock = clock
        self.library = read_library(catalogue_path) if catalogue_path else {}

    async def sign_in(self, code: str) -> Account:
        return await signin.pair(self._server, self._clock, code)

    async def document(self, access: Access, unless: Json | None) -> Document | None:
        """None if the document is still at the revision `unless`."""
        client = Client(self._server, self._clock, access)
        return None if unless and await client.revision() == unless else await client.document()

    async def probes(self, access: Access) -> dict[str, Probe]:
        client = Client(self._server, self._clock, access)
        return {"revision": client.revision, "document": client.document}

    async def contents(self, document: Document, catalogue: Catalogue) -> Contents:
        return await asyncio.to_thread(read_contents, GymDocument(document.content, catalogue, self.library))

    async def write(
        self, access: Access, operation: Operation, context: Context, *, dry_run: bool, conflict: Conflict | None
    ) -> writing.Written:
        """One try. After a `conflict`, the operation is applied to the document that came with it."""
        client = Client(self._server, self._clock, access)
        document = conflict.document if isinstance(conflict, Stale) else await client.document()
        prepared = await asyncio.to_thread(writing.prepare, document, operation, context, self.library)
        return await writing.write(client, document, prepared, dry_run=dry_run)
