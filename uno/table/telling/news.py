"""Changes to a table that its members are told of, found by comparing it before and after."""

from collections.abc import Iterator
from dataclasses import replace

from uno.table.model import News, Table, Topic
from uno.table.powers import leader

FRESH_SECONDS = 8
"""Long enough for a page with scripts off to have reloaded."""
_KEPT = 4


def announce(before: Table, after: Table, by: str | None) -> Table:
    """`by` is the player whose request made the change."""
    actor = after.person(by) if by else None
    news = after.news
    for topic in _topics(before, after):
        about = leader(after) if topic is Topic.HOST else actor
        if about:
            news = (*news, News(after.version, after.updated_at, topic, about.id))[-_KEPT:]
    return after if news is after.news else replace(after, news=news)


def _topics(before: Table, after: Table) -> Iterator[Topic]:
    old, new = before.options, after.options
    if old != new:
        if old.locked != new.locked:
            yield Topic.LOCKED if new.locked else Topic.UNLOCKED
        elif old.free_text != new.free_text:
            yield Topic.TYPING_ON if new.free_text else Topic.TYPING_OFF
        elif old.pace != new.pace:
            yield Topic.PACE
        elif old.private and not new.private:
            yield Topic.PUBLIC
        else:
            yield Topic.SETTINGS
    was, now = leader(before), leader(after)
    if was and now and was.id != now.id and not after.asleep:
        yield Topic.HOST
