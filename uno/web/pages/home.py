"""The home page, which also shows why one of its forms was refused."""

from quart import Response, request

from uno.engine.refusal import RefusedError
from uno.storage import tables as stored
from uno.storage.clubs import rows as clubs
from uno.storage.codec import UnreadableError
from uno.storage.people import recovery_codes
from uno.storage.people.players import Player
from uno.storage.tournaments import rows as tournaments
from uno.table.view import Setup, setup
from uno.tournaments.model import Tournament
from uno.web import context
from uno.web.http import last_setup
from uno.web.http.forms import Form
from uno.web.http.responses import page
from uno.web.pages.screen import still_showing
from uno.web.security.identity import current_player, offer_cookie

_OWN_SHOWN = 3
_FACES_FETCHED = 3
"""Each costs a request. The other hosts' faces come when the list first renews itself."""


async def home_page(
    refusal: RefusedError | None = None,
    form: Form | None = None,
    section: str = "quick",
    even_up: int = 0,
) -> Response:
    """After a refusal, `section` names the form that is shown again with what was typed.

    `even_up` is the number of bots to offer, if it asked for partners at an odd table.
    """
    player, database = await current_player(), context.service().database
    offer_cookie()
    return page(
        "home",
        refusal,
        player=player,
        typed=form.fields if form else Form.empty().fields,
        section=section,
        even_up=even_up,
        last=last_setup.recall(),
        deleted=player is None and "deleted" in request.args,
        lacks_code=await _lacks_recovery_code(player),
        showing=await still_showing(),
        own_tables=await _own_tables(player) if player else [],
        own_tournaments=await _own_tournaments(player) if player else [],
        own_clubs=await clubs.of_player(database, player.id, _OWN_SHOWN) if player else [],
        listings=await context.service().open_tables.listings(),
        headcount=await context.service().play_now.headcount(),
        faces=_FACES_FETCHED - (player is not None),
    )


async def _lacks_recovery_code(player: Player | None) -> bool:
    if player is None or not player.account:
        return False
    return not await recovery_codes.has_code(context.service().database, player.id)


async def _own_tables(player: Player) -> list[tuple[Setup, list[str], bool]]:
    """Each with the names of the others there, which tell tables apart better than a code.

    The last is whether Play now is about to deal them in there.
    """
    service, found = context.service(), []
    for table_id in await stored.tables_of(service.database, player.id, _OWN_SHOWN):
        try:
            table = (await service.tables.by_id(table_id)).table
        except (RefusedError, UnreadableError):
            continue
        if (table.schedule or table.solo) and not table.is_playing(player.id):
            continue
        others = [it.name for it in table.seated if it.player != player.id]
        found.append((setup(table), others, bool(table.dealer and not table.is_playing(player.id))))
    return found


async def _own_tournaments(player: Player) -> list[Tournament]:
    service = context.service()
    editions = await tournaments.of_player(service.database, player.id, unfinished=True)
    return await service.tournaments.read_all(editions[:_OWN_SHOWN])
