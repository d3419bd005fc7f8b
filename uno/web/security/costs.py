"""What each request costs the process, and so how soon and how often it is served."""

from quart import request

from uno.live.pacing import OverloadedError
from uno.web import context
from uno.web.security import rate_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import session_id

QR_CODE = 50
# By view or else by blueprint, in about milliseconds of CPU. What a page asks for by itself,
# or a reader steps through, is charged less than it costs.
_COSTS = {
    "home.open_tables": 1,
    "meta": 1,
    "replays": 1,
    "reviews": 10,
    "daily": 10,
    "play_now": 10,
    "solo.learn": 10,
    "recovery": 10,
    "privacy.download": 100,
    "ratings": 1,
    "table.meanwhile": 1,
    "clubs.now": 1,
    "clubs.show": 20,
    "clubs.invite_qr": QR_CODE,
    "tournaments.invite_qr": QR_CODE,
    "tournaments.results": 20,
    "home": 10,
    "join": 10,
    "accounts": 10,
    "table.seat_link": QR_CODE,
    "table.invite_qr": QR_CODE,
}
_USUAL_COST = 5
_LARGEST_BODY = 64_000
"""A larger one is refused unread."""
_BYTES_IN_A_MILLISECOND = 2000
_PLAY = (
    "commands",
    "streams",
    "polls",
    "table.show",
    "table.meanwhile",
    "solo.hint",
    "ratings",
    "tournaments.show",
    "tournaments.now",
    "tournaments.meanwhile",
)
_SHED_WHEN_OVERLOADED = (
    "join.quick",
    "join.create",
    "solo.learn",
    "home.open_tables",
    "leaderboard",
    "replays",
    "reviews",
    "privacy.download",
)


async def admit() -> None:
    """A game's own requests go straight in. Any other waits its network's turn, and is charged."""
    if not context.settings().rate_limits:
        return None
    pacer, address, session = context.service().pacer, client_address(), session_id()
    if request.endpoint == "meta.health":
        return await pacer.turn(f"health {address}", _USUAL_COST)
    for_its_size = min(request.content_length or 0, _LARGEST_BODY) // _BYTES_IN_A_MILLISECOND
    playing = session is not None and _is_one_of(_PLAY)
    if playing and rate_limits.allows(rate_limits.PLAYING, session or "", 1 + for_its_size):
        return None
    if pacer.overloaded and _is_one_of(_SHED_WHEN_OVERLOADED):
        raise OverloadedError
    cost = _COSTS.get(request.endpoint or "") or _COSTS.get(request.blueprint or "", _USUAL_COST)
    # Refusals take their turn too, or a loop that ignores them would have the whole process.
    await pacer.turn(address, max(cost, _USUAL_COST) + for_its_size)
    if not playing and request.blueprint != "meta":
        charge(cost)
    return None


def charge(cost: int) -> None:
    """Raises `TooFastError` once this browser or its network has had its share."""
    address = client_address()
    if session := session_id():
        rate_limits.count(rate_limits.WORK, session, cost)
    else:
        rate_limits.count(rate_limits.WORK_WITH_NO_COOKIE, address, cost)
    rate_limits.count(rate_limits.WORK_BY_ADDRESS, address, cost)


def _is_one_of(names: tuple[str, ...]) -> bool:
    return request.endpoint in names or request.blueprint in names
