"""The invitation that someone sees at a table where they have no place."""

from quart import Response, request

from uno.engine.refusal import RefusedError
from uno.engine.rules import MAX_SEATS
from uno.storage.people.players import Player
from uno.table import seating
from uno.table.model import Member, Table
from uno.table.view import setup
from uno.web.http.forms import Form
from uno.web.http.responses import page, set_cookie
from uno.web.security.identity import offer_cookie

_PLACE_COOKIE = "place"


def join_page(
    table: Table,
    player: Player | None,
    refusal: RefusedError | None = None,
    form: Form | None = None,
    *,
    club_is_locked: bool = False,
) -> Response:
    try:
        seating.check_admission(table, player.id if player else "")
    except RefusedError as closed_to_them:
        lost = _lost_place(table)
        return page(
            "error", closed_to_them, code=403, back=setup(table).parent, lost=lost, table=table.code
        )
    offer_cookie()
    # A chosen code can be guessed, so nothing is said about the people behind a password.
    locked = club_is_locked or table.options.password_hash is not None
    host = None if locked else table.member(table.host)
    return page(
        "join",
        refusal,
        path=f"/t/{table.code}",
        setup=setup(table),
        asks_password=locked,
        host=host.name if host else None,
        faces=[host.avatar, *(it.avatar for it in table.seated if it is not host)] if host else [],
        will_watch=table.running is not None or len(table.seated) == MAX_SEATS,
        player=player,
        lost=_lost_place(table),
        typed=(form or Form.empty()).fields,
    )


def note_place(response: Response, table: Table, player: Player) -> Response:
    """Note in a cookie which place this browser holds, so that we can say later where it went."""
    member = table.person(player.id)
    if member and request.cookies.get(_PLACE_COOKIE) != (place := _place(table, member)):
        # A changed cookie also makes Chromium drop the home page that it kept for Back, which
        # has no way to this table.
        offer_cookie()
        set_cookie(response, _PLACE_COOKIE, place, path=f"/t/{table.code}")
    return response


def _lost_place(table: Table) -> str | None:
    """Why a place that was this browser's is now out of its reach."""
    held = request.cookies.get(_PLACE_COOKIE)
    member = next((it for it in table.people if _place(table, it) == held), None)
    return None if member is None else "signed_out" if member.account else "moved"


def _place(table: Table, member: Member) -> str:
    """It grants nothing. Part of the table's id is in it, because a code can be used again."""
    return f"{table.id[-4:]}{member.id}"
