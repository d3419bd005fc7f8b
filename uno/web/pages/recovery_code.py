"""The page that shows a recovery code once, and otherwise offers a new one."""

from urllib.parse import urlencode

from quart import Response

from uno.engine.refusal import RefusedError
from uno.storage.people import recovery_codes
from uno.storage.people.players import Player
from uno.web import context
from uno.web.http.responses import page
from uno.web.pages.meanwhile import step_aside_from
from uno.web.security.identity import session_id

PATH = "/account/recovery-code"


def path_to_code(onward: str = "/") -> str:
    """`onward` is where the page's last button leads."""
    return PATH if onward == "/" else f"{PATH}?{urlencode({'next': onward})}"


async def code_state(player: Player) -> dict[str, bool]:
    """What `parts/recovery_offer.html` needs to know."""
    database, session = context.service().database, session_id() or ""
    return {
        "has_code": await recovery_codes.has_code(database, player.id),
        "waiting": await recovery_codes.is_waiting(database, player.id, session, context.now()),
    }


async def code_page(
    player: Player, onward: str, code: str | None = None, refusal: RefusedError | None = None
) -> Response:
    return page(
        "accounts/recovery_code",
        refusal,
        path=path_to_code(onward),
        player=player,
        code=code,
        next=onward,
        show_at=path_to_code(onward),
        meanwhile=await step_aside_from(onward),
        **await code_state(player),
    )
