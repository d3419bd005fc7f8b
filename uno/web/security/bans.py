"""Turn a banned player away from everything that plays, or puts them before others."""

from datetime import UTC, datetime

from babel.dates import format_date
from quart import request

from uno.engine.refusal import N_, NotAllowedError
from uno.storage.moderation import bans
from uno.storage.moderation.bans import Ban
from uno.web import context
from uno.web.render.jinja import renderer
from uno.web.security.identity import session_id
from uno.web.text.language import current_language

# Every other post is refused, so a new route is closed to them unless it is added here.
_OPEN_POSTS = ("/language", "/login", "/logout", "/recover", "/account/")
# By blueprint. Reading a table counts as being present at it.
_CLOSED_PAGES = ("table", "streams", "polls", "reports", "admin")
_IN_PLAY = ("commands", "table", "streams", "polls")
"""These trust the cache of sessions, so that a move costs no query."""
_BANNED = N_("You are banned from playing here. %(details)s")


async def turn_away_the_banned() -> None:
    session_key, service = session_id(), context.service()
    if session_key is None or not _is_closed_to_them():
        return
    if request.blueprint in _IN_PLAY and service.sessions.cached(session_key):
        return
    session = await service.sessions.look_up(session_key)
    if not (session and session.player and session.banned):
        return
    if ban := await bans.in_force(service.database, session.player.id, context.now()):
        raise NotAllowedError(_BANNED, details=_details(ban))


def _is_closed_to_them() -> bool:
    if request.url_rule is None:
        return False
    if request.method != "POST":
        return request.blueprint in _CLOSED_PAGES
    route = request.url_rule.rule
    return not (route.startswith(_OPEN_POSTS) or route.endswith("/leave"))


def _details(ban: Ban) -> str:
    gettext, sentences = renderer().labels.gettext, []
    if ban.reason:
        sentences.append(gettext("The reason: “%(reason)s”.") % {"reason": ban.reason})
    if ban.until is None:
        sentences.append(gettext("The ban has no end date."))
    else:
        # In UTC, since the server does not know the reader's time zone.
        end = datetime.fromtimestamp(ban.until, UTC)
        values = {"date": format_date(end, "long", current_language()), "time": f"{end:%H:%M}"}
        sentences.append(gettext("It ends on %(date)s at %(time)s UTC.") % values)
    if contact := context.settings().contact:
        sentences.append(
            gettext("If this is a mistake, contact %(contact)s") % {"contact": contact}
        )
    return " ".join(sentences)
