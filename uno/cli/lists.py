"""The operator's lists as lines of text.

What players typed is printed with `!r`, which escapes anything that a terminal could act on.
"""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import TypeVar

from uno.storage.database import Database
from uno.storage.moderation import words
from uno.storage.operating import activity, log, open_reports, open_tables, operators, people
from uno.storage.operating.paging import Page

T = TypeVar("T")


class Lists:
    def __init__(self, database: Database, now: float) -> None:
        self._database = database
        self._now = now

    async def tables(self, page: int) -> list[str]:
        crowd = await activity.present(self._database, self._now)
        found = await open_tables.listed(self._database, self._now, page)
        heading = f"People here now: {crowd.people}. Tables that they are at: {crowd.tables}."
        return [heading, *_lines(found, _table, "No open tables.")]

    async def players(self, name: str, page: int) -> list[str]:
        found = await people.search(self._database, name, self._now, page)
        return _lines(found, lambda it: [describe(it)], "No players.")

    async def reports(self, page: int) -> list[str]:
        found = await open_reports.listed(self._database, self._now, page)
        return _lines(found, _report, "No open reports.")

    async def bans(self, page: int) -> list[str]:
        return _lines(await people.banned(self._database, self._now, page), _ban, "No bans.")

    async def log(self, page: int) -> list[str]:
        return _lines(await log.latest(self._database, page), _entry, "No entries.")

    async def words(self) -> list[str]:
        return [repr(it) for it in await words.all_words(self._database)] or ["No words."]

    async def operators(self) -> list[str]:
        return [repr(it) for it in await operators.names(self._database)] or ["No operators."]


def describe(found: people.Found) -> str:
    player = found.player
    kind = ("account" if player.account else "guest") + (", banned" if found.banned else "")
    since = _time(found.created_at)
    return f"{player.id}  {player.name!r}  {kind}, since {since}, tables: {found.tables}"


def _lines(page: Page[T], write: Callable[[T], Iterable[str]], if_empty: str) -> list[str]:
    lines = [line for item in page.items for line in write(item)] or [if_empty]
    return [*lines, f"For more, add --page {page.number + 1}"] if page.more else lines


def _table(table: open_tables.OpenTable) -> Iterable[str]:
    if (it := table.outline) is None:
        yield f"{table.code}  cannot be read"
        return
    kind = "Play now" if it.play_now else "private" if it.private else "public"
    yield f"{table.code}  {it.title!r}  {it.mode}, {kind}, {it.status}, bots: {it.bots}"
    for person in it.people:
        yield f"  {person.player_id}  {person.name!r}{'  away' if person.away else ''}"


def _report(it: open_reports.OpenReport) -> Iterable[str]:
    yield f"{it.id}  {_time(it.at)}  {it.reason!r}, from {it.reporter!r}"
    yield f"  about {it.target_name!r} (id {it.target_id}){', banned' if it.banned else ''}"
    yield f"  at table {it.code} {it.title!r}{'' if it.table_is_open else ', now closed'}"
    if it.remark:
        yield f"  remark: {it.remark!r}"
    yield from (f"  > {line!r}" for line in it.lines)


def _ban(it: people.ListedBan) -> Iterable[str]:
    end = "with no end" if it.until is None else f"until {_time(it.until)}"
    yield f"{it.player_id}  {it.name!r}  from {_time(it.at)} {end}: {it.reason!r}"


def _entry(it: log.LoggedAct) -> Iterable[str]:
    who = repr(it.operator) if it.operator else "(command)"
    detail = f"  {it.detail!r}" if it.detail else ""
    yield f"{_time(it.at)}  {who}  {it.deed}  {it.subject!r}{detail}"


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d %H:%M UTC")
