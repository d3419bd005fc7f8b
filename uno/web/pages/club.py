"""A club's page: who is at its table, and its standings for one period."""

from contextlib import suppress
from string import digits
from typing import Any, NamedTuple

from quart import Response, request

from uno.clubs.model import Belonging, Club, Clubmate, is_left_over
from uno.clubs.standings import Period, Total, racers, ranked, scale_for
from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.storage.clubs import figures, members
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.storage.tournaments import rows as tournaments
from uno.table.model import Member, Role
from uno.table.naming.names import is_taken
from uno.tournaments.model import Entry, Tournament
from uno.tournaments.standings import champion, standings
from uno.web import context
from uno.web.http.forms import Form, typed_so_far
from uno.web.http.responses import page
from uno.web.security import costs
from uno.web.security.admission import clubmate, is_in
from uno.web.security.identity import offer_cookie

_TOURNAMENTS_SHOWN = 5
_ROUNDS_FOR_A_COST_OF_1 = 100


class Tonight(NamedTuple):
    """The club's table as it is now."""

    present: list[Member]
    in_a_round: bool = False
    has_my_place: bool = False


async def club_page(
    club: Club, player: Player | None, refusal: RefusedError | None = None, form: Form | None = None
) -> Response:
    me = await clubmate(club, player)
    offer_cookie()
    values: dict[str, Any] = {
        "path": club.path,
        "club": club,
        "player": player,
        "me": me if is_in(me) else None,
        "for_a_screen": bool(
            Form(request.args).switch("screen") or (form and form.word("role") == Role.SCREEN)
        ),
        "removed": me is not None and me.belonging is Belonging.REMOVED,
        "typed": typed_so_far(form),
    }
    if club.password_hash and not is_in(me):
        return page("clubs/gate", refusal, **values)
    return page(
        "clubs/show",
        refusal,
        founder=player is not None and player.id == club.founder,
        saved="saved" in request.args,
        tonight=await tonight(club, player),
        tournaments=await _tournaments(club),
        now=context.now(),
        **values,
        **await _figures(club, me),
    )


async def tonight(club: Club, player: Player | None) -> Tonight:
    with suppress(UnreadableError):
        if room := await context.service().club_tables.find(club):
            table, reader = room.table, player.id if player else ""
            mine = table.person(reader) is not None and not is_left_over(
                table, reader, context.now()
            )
            return Tonight([it for it in table.people if not it.absent], bool(table.running), mine)
    return Tonight([])


async def _tournaments(club: Club) -> list[tuple[Tournament, Entry | None]]:
    """Each with its champion. One that was called off before it began is left out."""
    service = context.service()
    editions = await tournaments.of_club(service.database, club.id, _TOURNAMENTS_SHOWN)
    held = [it for it in await service.tournaments.read_all(editions) if it.heats or not it.over]
    return [(it, champion(it, standings(it)) if it.over else None) for it in held]


async def _figures(club: Club, me: Clubmate | None) -> dict[str, Any]:
    database, asked = context.service().database, Form(request.args)
    period = asked.choice("period", Period, N_("Choose the evening, the season or all time."))
    period, problem = period or Period.SEASON, N_("This club has had no such season.")
    if (season := asked.number("season", problem) or club.season) > club.season:
        raise InvalidError(problem)
    everyone = await members.everyone(database, club.id)
    listed = {it.id: it for it in everyone if it.belonging is not Belonging.REMOVED}
    span = await figures.span_of(database, club, period, season)
    costs.charge(span.rounds // _ROUNDS_FOR_A_COST_OF_1)
    played = {it.who.id: it for it in await figures.totals(database, span, listed)}
    lists_everyone = period is Period.ALL or (period is Period.SEASON and season == club.season)
    ranks = ranked(
        played.get(it.id) or Total(it)
        for it in listed.values()
        if it.id in played or (lists_everyone and is_in(it))
    )
    # "Sam 2", with no rounds, may well be Sam on a new phone.
    stem = me.name.rstrip(digits).rstrip() if me and me.id not in played else ""
    namesake = is_taken(stem, (it.name for it in listed.values() if it != me))
    values = {
        "period": period,
        "season": season,
        "ranks": ranks,
        "span": span,
        "namesake": namesake,
    }
    if not played:
        return values | {"race": [], "whose": None, "rivalries": [], "recent": []}
    runners = racers([it for _, it in ranks], me.id if me else None)
    chosen = asked.word("member"), me and me.id, runners[0].id
    whose = next(listed[it] for it in chosen if it and it in played)
    return values | {
        "race": await figures.race_of(database, span, runners),
        "scale": scale_for(ranks[0][1].points),
        "whose": whose,
        "rivalries": await figures.rivalries(database, span, whose, listed),
        "recent": await figures.recent(database, span, listed),
    }
