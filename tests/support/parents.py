"""Shorthand for tests of clubs and tournaments, through their routes."""

from tests.support.accounts import account
from tests.support.tables import NAMES, ask

FOUNDERS_DEEDS = ("settings", "season", "remove", "readmit", "merge", "founder", "delete")


def standings(reply):
    rows = reply.soup.select("#standings [data-name]")
    return [(it["data-name"], int(it["data-points"]), int(it["data-wins"])) for it in rows]


def location(reply):
    assert reply.status == 303, reply.words
    return reply.headers["Location"]


async def win(process, code, browser, name):
    """End the round with a win for this person. The others hold 2, 3, 4… points, by seat."""
    names = [it.name for it in (await process.table(code)).lineup]
    losing = iter(range(2, 12))
    hands = ["red-1" if it == name else f"blue-{next(losing)}" for it in names]
    await process.arrange(code, hands, turn=names.index(name))
    assert (await browser.act(code, action="play", card="red-1")).status == 204


class Group:
    """A club at /c/thursday, whose founder is Ann."""

    path = "/c/thursday"

    @classmethod
    async def found(cls, process, **fields):
        self = cls()
        self.process, self.password = process, fields.get("password", "")
        self.people = {"Ann": await account(process, "Ann")}
        usual = {"title": "Thursday", "address": "thursday", "turn_seconds": 0}
        assert location(await self["Ann"].post("/clubs", **usual | fields)) == self.path
        return self

    def __getitem__(self, name):
        return self.people[name]

    async def sit(self, *names):
        for name in names:
            browser = self.people.setdefault(name, self.process.browser())
            reply = await browser.post(f"{self.path}/play", name=name, password=self.password)
            self.code = reply.code
        return self.code

    async def round(self, winner):
        table = await self.process.table(self.code)
        await ask(self[table.member(table.host).name], self.code, "start")
        await win(self.process, self.code, self[winner], winner)

    async def go_home(self):
        for browser in self.people.values():
            await browser.post(f"/t/{self.code}/leave")

    async def standings(self, query=""):
        return standings(await self["Ann"].get(self.path + query))

    async def member(self, name):
        page = await self["Ann"].get(f"{self.path}/settings")
        return next(it["value"] for it in page.soup.select("[name=into] option") if it.text == name)


class Event:
    """A tournament, whose organiser does not play."""

    @classmethod
    async def open(cls, process, entrants=4, organiser=None, password="", **fields):
        self = cls()
        self.process, self.organiser, self.people = process, organiser or process.browser(), {}
        usual = {"name": "Boss", "title": "Cup", "mode": "normal", "turn_seconds": 0}
        self.path = location(await self.organiser.post("/tournaments", **usual | fields))
        for name in NAMES[1 : entrants + 1]:
            await self.enter(name, password=password)
        return self

    def __getitem__(self, name):
        return self.people[name]

    async def enter(self, name, **fields):
        browser = self.people.setdefault(name, self.process.browser())
        assert location(await browser.post(f"{self.path}/join", name=name, **fields)) == self.path

    async def order(self, deed, **fields):
        assert location(await self.organiser.post(f"{self.path}/{deed}", **fields)) == self.path
        return self

    async def status(self):
        return (await self.organiser.get(self.path)).soup.select_one("#status")["data-status"]

    async def standings(self):
        return standings(await self.organiser.get(self.path))

    async def table_of(self, name):
        link = (await self[name].get(self.path)).soup.select_one("a#my-table")
        return link and link["href"].removeprefix("/t/")

    async def play_heat(self):
        """At each table the first by the alphabet wins."""
        for name in self.people:
            if code := await self.table_of(name):
                await win(self.process, code, self[name], name)
