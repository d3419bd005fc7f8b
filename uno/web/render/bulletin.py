"""What the site's layout asks, on any page, about messages from an operator. None is a query."""

from quart import request

from uno.storage.operating.log import Renaming
from uno.web import context


def notice_text() -> str:
    notice = context.service().bulletin.notice
    # A browser keeps the worker's offline page until the next build.
    return notice.text if notice and request.endpoint != "meta.worker" else ""


def renaming_to(username: str) -> Renaming | None:
    return context.service().bulletin.renaming_to(username)


def renaming_from(typed: str) -> Renaming | None:
    return context.service().bulletin.renaming_from(typed)
