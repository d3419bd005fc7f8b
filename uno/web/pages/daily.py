"""The daily deal's page: today's deal, how the reader did, their streak and their last days."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from math import ceil
from typing import NamedTuple

from babel.dates import format_skeleton
from quart import Response

from uno.daily.deals import BOTS, PATH, Deal, begins_at, day_at
from uno.daily.scores import AgainstTheDay, Score, compare
from uno.daily.streaks import Streak
from uno.engine.refusal import RefusedError
from uno.storage.daily import entries, streaks
from uno.storage.daily.entries import DailyEntry
from uno.table import avatars
from uno.table.solo import opens_at
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page
from uno.web.security.identity import current_player
from uno.web.text.language import current_language

_LAST_DAYS = 7
_FRESH_SECONDS = 60 * 60
"""How long a result from just before midnight stays at the top of the next day's page."""


class ShownResult(NamedTuple):
    """An entry that has ended, as it is shown in full."""

    entry: DailyEntry
    par: Score
    comparison: AgainstTheDay | None
    """None for a round that does not count."""


class PastDay(NamedTuple):
    entry: DailyEntry
    still_open: bool
    """It can still be finished, and so its replay is shut."""


async def daily_page(refusal: RefusedError | None = None, form: Form | None = None) -> Response:
    service, player, now = context.service(), await current_player(), context.now()
    today = day_at(now)
    deal = await service.daily.deal(today)
    own = await entries.latest(service.database, player.id, _LAST_DAYS) if player else []
    days = [PastDay(it, now < opens_at(it.day)) for it in own]
    unfinished = [it.entry for it in days if it.still_open and it.entry.ended_at is None]
    seconds_left = ceil(begins_at(today + 1) - now)
    return page(
        "alone/daily",
        refusal,
        path=PATH,
        player=player,
        typed={"name": form.raw("name")} if form else {},
        today=today,
        deal=deal,
        bots=_bots(deal),
        entry=next((it for it in own if it.day == today), None),
        from_yesterday=next((it for it in unfinished if it.day < today), None),
        outcomes=[await _outcome(it) for it in _just_played(own, now)],
        streak=await streaks.streak_of(service.database, player.id, now) if player else Streak(),
        week=_week(own, today),
        days=days,
        seconds_left=seconds_left,
        minutes_left=ceil(seconds_left / 60),
        date=partial(_date, current_language()),
    )


def _bots(deal: Deal) -> list[tuple[str, str, str]]:
    """Each one's name, face and level."""
    return [(it, avatars.of_bot(it), level) for it, level in zip(deal.bots, BOTS, strict=False)]


def _just_played(own: Sequence[DailyEntry], now: float) -> list[DailyEntry]:
    """The round that they finished last, if that was today or a moment ago, and today's own."""
    today = day_at(now)
    since = min(begins_at(today), now - _FRESH_SECONDS)
    ended = [it for it in own if (it.ended_at or 0) >= since and (it.score or it.day == today)]
    ended.sort(key=lambda it: it.ended_at or 0, reverse=True)
    return ended[:1] + [it for it in ended[1:] if it.day == today]


async def _outcome(entry: DailyEntry) -> ShownResult:
    service = context.service()
    deal = await service.daily.deal(entry.day)
    if not (entry.counted and entry.score):
        return ShownResult(entry, deal.par, None)
    counts = await entries.counts(service.database, entry.day)
    return ShownResult(entry, deal.par, compare(entry.score, deal.par, counts, len(deal.bots) + 1))


def _week(own: Sequence[DailyEntry], today: int) -> dict[int, Score | None]:
    """By day, the earliest first: the score, if it was one that keeps a streak going."""
    kept = {it.day: it.score for it in own if it.counted and it.score and not it.score.left}
    return {day: kept.get(day) for day in range(today - _LAST_DAYS + 1, today + 1)}


def _date(language: str, day: int, skeleton: str) -> str:
    """`skeleton` says which parts to show, and the language decides their order."""
    on = datetime.fromtimestamp(begins_at(day), UTC).date()
    return format_skeleton(skeleton, on, locale=language)
