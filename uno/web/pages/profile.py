"""A player's record: how often they win, how they have done lately, and against whom."""

from collections.abc import Sequence

from quart import Response

from uno.engine.rules import Mode
from uno.storage.people import recent_rounds, records
from uno.storage.people.players import Player
from uno.storage.people.records import ALL_MODES, Record
from uno.web import context
from uno.web.http.responses import page

_FORM = 10
"""How many rounds make up recent form, and so each point of the graph."""
_MOST_POINTS = 30
_FEWEST_POINTS = 3


async def profile_page(whose: Player, viewer: Player | None) -> Response:
    database, own = context.service().database, viewer is not None and viewer.id == whose.id
    kept = await records.records_of(database, whose.id)
    outcomes = await recent_rounds.outcomes(database, whose.id, _MOST_POINTS + _FORM - 1)
    totals = [kept.get((ranked, ALL_MODES), Record()) for ranked in (True, False)]
    return page(
        "profile",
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
        recent=await recent_rounds.recent(database, whose.id, name_guests=own),
    )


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
