"""A post that arrives twice is carried out once, and both get the same answer.

Every form that we serve carries a random token. A post with the same token, address and fields as
an earlier one is its repeat. A refusal changed nothing, so its repeat is simply tried again.
"""

import asyncio
import hashlib
import json
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from quart import Quart, Response, current_app, g, request
from werkzeug.datastructures import MultiDict

from uno.storage.database import UnavailableError
from uno.storage.people import posts
from uno.storage.people.posts import Answer
from uno.web import context
from uno.web.security import identity
from uno.web.security.identity import FORM_TOKEN

View = TypeVar("View", bound=Callable[..., object])

_POSTING_FORM = re.compile(r'<form [^>]*method="post"[^>]*>')
_SHORTEST_TOKEN = 16
_KEPT_HEADERS = ("Location", "HX-Redirect", "X-Version")
_PAUSES = (0.03, 0.06, 0.12, 0.25, *[0.5] * (2 * posts.UNFINISHED_SECONDS))
_run_again: set[object] = set()


def stamp(page: str) -> str:
    """Give a page's forms their token. Not in the templates, since readers share their regions."""
    field = f'<input type="hidden" name="{FORM_TOKEN}" value="{secrets.token_urlsafe(16)}">'
    return _POSTING_FORM.sub(lambda form: form[0] + field, page)


def runs_again(view: View) -> View:
    """A repeat runs such a view once more, after the first post has been answered."""
    _run_again.add(view)
    return view


def sets_a_cookie(view: View) -> View:
    """No cookie is stored with an answer, so the view has to set it again."""
    return runs_again(view)


def is_repeat() -> bool:
    return "repeat" in g


def answer_repeats(app: Quart) -> None:
    app.before_request(_claim_or_answer)
    app.after_request(_note_answer)


async def _claim_or_answer() -> Response | None:
    if request.method != "POST" or request.endpoint is None:
        return None
    if (key := _key(await request.form)) is None:
        return None
    database = context.service().database
    for pause in _PAUSES:
        if await posts.claim(database, key, context.now()):
            g.post = key
            return None
        if answer := await posts.answer_to(database, key):
            return await _answer_again(answer)
        await asyncio.sleep(pause)
    raise UnavailableError("the first of two posts was never answered")


async def _answer_again(answer: Answer) -> Response | None:
    if current_app.view_functions[str(request.endpoint)] in _run_again:
        g.repeat = True
        return None
    await identity.replace_revoked_cookie()
    return Response("", answer.status, answer.headers)


async def _note_answer(response: Response) -> Response:
    if key := g.get("post"):
        database = context.service().database
        # What was done is done, and must be answered even if it cannot be noted.
        with suppress(UnavailableError):
            if response.status_code < 400:
                kept = {it: response.headers[it] for it in _KEPT_HEADERS if it in response.headers}
                await posts.finish(database, key, Answer(response.status_code, kept), context.now())
            else:
                await posts.release(database, key)
    return response


def _key(fields: MultiDict[str, str]) -> str | None:
    """The token is stored nowhere, so the key says nothing of a password among the fields."""
    if len(fields.get(FORM_TOKEN, "")) < _SHORTEST_TOKEN:
        return None
    # The rules already let a move count only once, and programs are promised a 409 for the
    # second. Only a browser with scripts off would show that refusal in place of the first answer.
    if request.endpoint == "commands.actions" and not _opens_a_page():
        return None
    whole = json.dumps([request.path, list(fields.items(multi=True))])
    return hashlib.sha256(whole.encode()).hexdigest()[:32]


def _opens_a_page() -> bool:
    return "HX-Request" not in request.headers and "text/html" in request.headers.get("Accept", "")
