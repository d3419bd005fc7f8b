"""A visitor with scripts off: a cookie jar, pages as soup, and forms posted as they stand."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from bs4 import BeautifulSoup

HTMX = {"HX-Request": "true"}


@dataclass
class Reply:
    status: int
    headers: object
    text: str

    @cached_property
    def soup(self):
        return BeautifulSoup(self.text, "html.parser")

    @property
    def words(self):
        return " ".join(self.soup.get_text(" ").split())

    @property
    def code(self):
        assert self.status == 303, self.words
        return self.headers["Location"].removeprefix("/t/")

    def hand(self):
        return [card["data-card"] for card in self.soup.select("#hand [data-card]")]

    @property
    def unstamped(self):
        """Without the forms' token, which is new on every page."""
        return replace(self, text=re.sub(r'<input type="hidden" name="once"[^>]*>', "", self.text))

    def form(self, path, **typed):
        """What the first form that posts to `path` sends, with `typed` filled in."""
        hidden = self.soup.select_one(f'form[action$="{path}"]').select("[type=hidden]")
        return {it["name"]: it["value"] for it in hidden} | typed

    def buttons(self, path="/actions"):
        """What each enabled submit button would post to addresses that end in `path`."""
        return [
            {
                it["name"]: it["value"]
                for it in [*form.select("[type=hidden]"), button]
                if it.get("name")
            }
            for form in self.soup.select(f'form[action$="{path}"]')
            for button in form.select("button:not([type=button], [disabled], [aria-disabled])")
        ]


class Stream:
    def __init__(self, connection):
        self.connection = connection

    async def event(self):
        """The next event's fields, or None once the stream has ended."""
        fields = {}
        for line in (await self.connection.receive()).decode().split("\n"):
            if line:
                name, _, value = line.partition(": ")
                fields[name] = f"{fields[name]}\n{value}" if name in fields else value
        return fields or None

    async def news(self):
        """The same, but past any heartbeats, the first of which comes by the real clock."""
        while (event := await self.event()) and event.get("event") == "ping":
            pass
        return event

    async def frame(self):
        event = await self.news()
        return Reply(200, event, event["data"])


class Browser:
    def __init__(self, app, address="127.0.0.1", headers=None):
        self.client = app.test_client()
        self.headers = headers or {}
        self.scope = {"client": (address, 40000)}

    def on(self, process):
        """The same browser, reaching another process."""
        other = Browser(process.app, self.scope["client"][0], self.headers)
        other.client.cookie_jar = self.client.cookie_jar
        return other

    async def open(self, path, method="GET", headers=None, **options):
        headers = self.headers | (headers or {})
        reply = await self.client.open(
            path, method=method, headers=headers, scope_base=self.scope, **options
        )
        return Reply(
            reply.status_code, reply.headers, (await reply.get_data()).decode(errors="replace")
        )

    async def get(self, path, headers=None):
        return await self.open(path, headers=headers)

    async def post(self, path, headers=None, /, **fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        return await self.open(path, "POST", headers, data=urlencode(fields, doseq=True))

    async def quick(self, **fields):
        return (
            await self.post("/quick", **{"name": "Sam", "mode": "normal", "bots": 1} | fields)
        ).code

    async def host(self, **fields):
        return (await self.post("/tables", **{"name": "Host", "mode": "normal"} | fields)).code

    async def join(self, code, name="Guest", **fields):
        return (await self.post("/join", code=code, name=name, **fields)).code

    async def page(self, code):
        return await self.get(f"/t/{code}")

    async def act(self, code, **fields):
        """Post an action as htmx would, with the prompt that the page shows."""
        prompt = (await self.page(code)).soup.select_one('[name="prompt"]')
        fields = ({"prompt": prompt["value"]} if prompt else {}) | fields
        return await self.post(f"/t/{code}/actions", HTMX, **fields)

    @asynccontextmanager
    async def stream(self, code, query=""):
        request = self.client.request(
            f"/t/{code}/events{query}", headers=self.headers, scope_base=self.scope
        )
        async with request as connection:
            await connection.send_complete()
            try:
                yield Stream(connection)
            finally:
                await connection.disconnect()
