"""A player's record: how often they win, how they have done lately, and against whom."""

from collections.abc import Sequence
from math import ceil

from quart import Response

from uno.engine.rules import Mode
from uno.storage.daily import streaks
from uno.storage.matching import ratings
from uno.storage.people import levels, recent_rounds, records, win_streaks
from uno.storage.people.players import Player
from uno.storage.people.recent_rounds import RecentRound
from uno.storage.people.records import ALL_MODES, Record
from uno.table.solo import opens_at
from uno.web import context
from uno.web.http.responses import page

_FORM = 10
"""How many rounds make up recent form, and so each point of the graph."""
_MOST_POINTS = 30
_FEWEST_POINTS = 3
_RATED_ROUNDS = 100
"""How many the rating's graph goes back."""


async def profile_page(whose: Player, viewer: Player | None) -> Response:
    database, own = context.service().database, viewer is not None and viewer.id == whose.id
    kept = await records.records_of(database, whose.id)
    outcomes = await recent_rounds.outcomes(database, whose.id, _MOST_POINTS + _FORM - 1)
    totals = [kept.get((ranked, ALL_MODES), Record()) for ranked in (True, False)]
    recent = await recent_rounds.recent(database, whose.id, name_guests=own)
    history = await ratings.history(database, whose.id, _RATED_ROUNDS)
    return page(
        "records/profile",
        player=viewer,
        whose=whose,
        now=context.now(),
        own=own,
        place=await records.place_of(database, whose, ALL_MODES),
        total=Record(*map(sum, zip(*totals, strict=True))),
        ranked=_by_game(kept, ranked=True),
        unranked=_by_game(kept, ranked=False),
        form=outcomes[-_FORM:],
        trend=_trend(outcomes),
        rating=await ratings.rating_of(database, whose.id),
        rating_place=await ratings.place_of(database, whose, context.now()),
        rating_history=history,
        rating_levels=_levels_around(history) if history else (),
        by_level=await levels.records_of(database, whose.id),
        wins_in_a_row=await win_streaks.streak_of(database, whose.id),
        days_in_a_row=await streaks.streak_of(database, whose.id, context.now()),
        recent=[_without_shut_replay(it) for it in recent],
    )


def _without_shut_replay(it: RecentRound) -> RecentRound:
    return it._replace(replay=None) if it.day and context.now() < opens_at(it.day) else it


def _by_game(kept: dict[tuple[bool, str], Record], *, ranked: bool) -> dict[str, Record]:
    """With the total first, unless it only repeats one game. An imported total can stand alone."""
    games: dict[str, Record] = {it: kept[ranked, it] for it in Mode if (ranked, it) in kept}
    total = kept.get((ranked, ALL_MODES))
    return games if total is None or [total] == [*games.values()] else {ALL_MODES: total, **games}


def _trend(outcomes: Sequence[bool]) -> list[float]:
    """After each round, the share that was won of the last few. Empty if too short for a line."""
    spans = [outcomes[max(0, end - _FORM) : end] for end in range(1, len(outcomes) + 1)]
    rates = [sum(span) / len(span) for span in spans[-_MOST_POINTS:]]
    return rates if len(rates) >= _FEWEST_POINTS else []


def _levels_around(history: Sequence[int]) -> tuple[int, int, int]:
    """Three round numbers, evenly spaced, with every rating between the first and the last."""
    unit = 10 if max(history) - min(history) <= 100 else 50
    lowest = min(history) // unit * unit
    step = max(1, ceil((max(history) - lowest) / (2 * unit))) * unit
    return lowest, lowest + step, lowest + 2 * step
