"""The privacy page. Its times come from the code that does the deleting."""

import re

from quart import Response

from uno.storage import pruning
from uno.storage.moderation import shutouts
from uno.table.deadlines import SLEEP_SECONDS
from uno.table.telling.chat import KEPT_LINES
from uno.web import context
from uno.web.http.responses import page
from uno.web.security import attempt_limits
from uno.web.security.identity import current_player

_HOUR = 60 * 60
_HOURS = {
    "empty_table": SLEEP_SECONDS // _HOUR,
    "shutout": max(shutouts.SITE_SECONDS, shutouts.CLUB_SECONDS, shutouts.TABLE_SECONDS) // _HOUR,
}
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_EMAIL_ADDRESS = re.compile(r"(?:mailto:)?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)")


async def privacy_page() -> Response:
    contact = (context.settings().contact or "").strip()
    return page(
        "accounts/privacy",
        player=await current_player(),
        days=_days_kept(),
        hours=_HOURS,
        chat_lines=KEPT_LINES,
        attempt_minutes=attempt_limits.LONGEST_SECONDS // 60,
        contact=contact.removeprefix("mailto:"),
        contact_link=_link_to(contact),
    )


def _days_kept() -> dict[str, int]:
    kept = {
        "session": pruning.SESSION_SECONDS,
        "revoked": pruning.REVOKED_SECONDS,
        "replay": pruning.REPLAY_SECONDS,
        "result": pruning.RESULT_SECONDS,
        "rating": pruning.RATING_SECONDS,
        "club": pruning.CLUB_SECONDS,
        "unplayed_club": pruning.UNPLAYED_CLUB_SECONDS,
        "tournament": pruning.TOURNAMENT_SECONDS,
        "unplayed_tournament": pruning.UNPLAYED_TOURNAMENT_SECONDS,
        "report": pruning.REPORT_SECONDS,
        "operator_log": pruning.OPERATOR_LOG_SECONDS,
        "sighting": shutouts.SIGHTING_SECONDS,
        "activity": pruning.ACTIVITY_SECONDS,
    }
    return {name: seconds // pruning.DAY for name, seconds in kept.items()}


def _link_to(contact: str) -> str | None:
    """Only a web or an email address is a link. Anything else is shown as text."""
    if email := _EMAIL_ADDRESS.fullmatch(contact):
        return f"mailto:{email[1]}"
    return contact if _WEB_ADDRESS.fullmatch(contact) else None
