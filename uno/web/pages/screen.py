"""A shared screen's page, and the pages that set one up."""

from contextlib import suppress

from quart import Response, request

from uno.engine.refusal import RefusedError
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.table.model import Screen, Table
from uno.table.view import setup, table_view
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page, set_cookie
from uno.web.http.table_lookup import viewed_room
from uno.web.pages.meanwhile import meanwhile
from uno.web.pages.table import refresh_for
from uno.web.render.frames import FrameDiffer, edition, site_notice
from uno.web.render.jinja import renderer
from uno.web.security.identity import current_player, offer_cookie, screen_id

_COOKIE = "screen"
"""The code of the table that this browser last showed. It grants nothing."""


def screen_page(table: Table, screen: Screen) -> Response:
    offer_cookie()
    differ = FrameDiffer(renderer(), context.origin())
    notice = site_notice(context.service().bulletin.notice)
    response = page(
        "screen",
        setup=setup(table),
        version=table.version,
        edition=edition(table, notice),
        regions=differ.regions(table, screen, context.now(), notice=notice),
        refresh=refresh_for(table, screen),
        bot_delay=context.settings().bot_delay_seconds,
    )
    set_cookie(response, _COOKIE, table.code)
    return response


async def tv_page(refusal: RefusedError | None = None, form: Form | None = None) -> Response:
    offer_cookie()
    return page(
        "tv",
        refusal,
        path="/tv",
        player=await current_player(),
        showing=await still_showing(),
        typed=(form or Form.empty()).fields,
    )


def one_room_page(table: Table, player: Player, refusal: RefusedError | None = None) -> Response:
    """For a member: how to add a screen, and their own choices for playing in one room."""
    member = table.person(player.id)
    assert member is not None
    return page(
        "one_room",
        refusal,
        path=f"/t/{table.code}/one-room",
        meanwhile=meanwhile(table, player),
        view=table_view(table, member, context.now()),
        setup=setup(table),
    )


def last_shown() -> str:
    return request.cookies.get(_COOKIE, "")


async def still_showing() -> str | None:
    """The code of the table whose screen this browser is, so that Back does not lose it."""
    with suppress(RefusedError, UnreadableError):
        if last_shown() and (found := await viewed_room(last_shown())) and found[1] == screen_id():
            return found[0].table.code
    return None
