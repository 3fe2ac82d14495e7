"""A plain HTTP client: it keeps cookies, sends hidden fields back, follows redirects and runs no script."""

import asyncio
from contextlib import asynccontextmanager
from html.parser import HTMLParser
from urllib.parse import urlsplit

import httpx2

from tests.harness import Chat


class Page(HTMLParser):
    """What a response shows: its text, the text of each element with an id, its alert and its forms."""

    def __init__(self, response):
        super().__init__()
        self.response, self.status, self.path = response, response.status_code, response.url.path
        self.html, self.forms, self.inputs, self._texts, self._open = response.text, [], {}, {}, []
        self.untranslated = set()
        self.feed(self.html)

    def __getitem__(self, id):
        return " ".join("".join(self._texts[id]).split())

    @property
    def text(self):
        return self["body"]

    @property
    def alert(self):
        return self["alert"] if "alert" in self._texts else None

    def hidden(self, action):
        """The hidden fields of each form that posts to this address."""
        return [fields for target, fields in self.forms if target.partition("#")[0] == action]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append((attributes["action"], {}))
        if attributes.get("translate") == "no":
            self.untranslated.add(attributes.get("name") or attributes.get("id"))
        if tag == "input":
            self.inputs[attributes["name"]] = attributes.get("value")
            if attributes.get("type") == "hidden":
                self.forms[-1][1][attributes["name"]] = attributes["value"]
        elif tag not in ("meta", "link", "img"):
            self._open.append("alert" if attributes.get("role") == "alert" else attributes.get("id", tag))

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for name in set(self._open):
            self._texts.setdefault(name, []).append(data)


class Visitor:
    def __init__(self, http, spotter=None):
        self.http, self.spotter = http, spotter
        self.page = self.link = self.account_key = None

    @property
    def chat(self):
        return Chat(self.spotter, self.link.rpartition("/")[2])

    async def open(self, path):
        self.page = Page(await self.http.get(path, follow_redirects=True))
        return self.page

    async def send(self, action, /, files=None, **fields):
        """Post the open page's form."""
        data = self.page.hidden(action)[0] | fields
        self.page = Page(await self.http.post(action, data=data, files=files, follow_redirects=True))
        return self.page

    async def fill(self, path, /, **fields):
        """Open a page and post its form."""
        await self.open(path)
        return await self.send(urlsplit(path).path, **fields)

    async def pair(self, address="/connect", **fields):
        page = await self.fill(address, **{"name": "Ana", "timezone": "UTC"} | fields)
        assert page.status == 200, page.alert
        self.link, self.account_key = page["link"], page["account-key"]
        return self

    async def upload(self, file, *more, **fields):
        return await self.fill("/import", files=[("file", ("export.csv", each)) for each in (file, *more)], **fields)

    async def follow_import(self, every_s=0.05):
        """The page on which an import in the background ends."""
        while 'id="progress"' in self.page.html:
            await asyncio.sleep(every_s)
            await self.open(self.page.response.url)
        return self.page


@asynccontextmanager
async def visiting(spotter, client="127.0.0.1", **options):
    """A new browser at a gateway in this process."""
    transport = httpx2.ASGITransport(spotter.app, client=(client, 50000))
    async with httpx2.AsyncClient(transport=transport, base_url=spotter.services.public_url, **options) as http:
        yield Visitor(http, spotter)
