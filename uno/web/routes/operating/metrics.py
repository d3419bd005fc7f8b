"""Prometheus's scrape, and the counting of requests for it. Both are off without a token."""

from hmac import compare_digest

from quart import Blueprint, Quart, Response, abort, request
from quart.blueprints import BlueprintSetupState
from quart.signals import request_finished, request_started

from uno.live.service import Service
from uno.web import context
from uno.web.pages.metrics import metrics_page

blueprint = Blueprint("metrics", __name__)


@blueprint.record_once
def _switch_on(state: BlueprintSetupState) -> None:
    if state.app.extensions["settings"].metrics_token:
        service: Service = state.app.extensions["service"]
        service.metrics.switch_on(service.tasks)
        # The signal comes before any `before_request`, so a move's time includes its queueing.
        request_started.connect(_note_request, state.app)
        request_finished.connect(_count_refusal, state.app)


async def _note_request(_: Quart) -> None:
    context.service().metrics.note_request()


async def _count_refusal(_: Quart, response: Response) -> None:
    if response.status_code >= 400:
        context.service().metrics.count_refusal(response.status_code)


@blueprint.get("/metrics")
async def scrape() -> Response:
    token = context.settings().metrics_token or abort(404)
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    # A header's bytes were read as Latin-1, so this gives them back as they were sent.
    as_sent = given.strip().encode("latin-1")
    if scheme.lower() != "bearer" or not compare_digest(as_sent, token.encode()):
        return Response("", 401, {"WWW-Authenticate": "Bearer"})
    return metrics_page(await context.service().metrics.of_the_site())
