"""What is served to machines: assets, the health check, and the files that browsers look for."""

import json
from functools import partial

from quart import Blueprint, Response, abort, request

from uno.web import context
from uno.web.http.responses import compressed, page, page_text
from uno.web.render.assets import load_assets
from uno.web.render.jinja import renderer
from uno.web.text.language import current_language

blueprint = Blueprint("meta", __name__)

_REVALIDATE = {"Cache-Control": "no-cache"}
_OFFLINE_FILES = ("app.css", "icon.svg")
_LISTED_PATHS = (
    "/",
    "/rules",
    "/rules?mode=no_mercy",
    "/rules?mode=flip",
    "/leaderboard",
    "/shuffle",
    "/privacy",
)
_UNLISTED = ("/t/", "/r/", "/c/", "/e/")
# These fetch a link that someone has shared, to draw its invitation. They index nothing.
_LINK_PREVIEWERS = ("Twitterbot", "facebookexternalhit")


@blueprint.get("/static/v/<build>/<name>")
async def asset(build: str, name: str) -> Response:
    """During a deploy another build's page may ask. It gets our file, but may not keep it."""
    ours = build == load_assets().build
    return _asset(name, "public, max-age=31536000, immutable" if ours else "no-store")


@blueprint.get("/favicon.ico")
async def favicon() -> Response:
    return _asset("icon-32.png", "public, max-age=86400")


@blueprint.get("/apple-touch-icon.png")
async def touch_icon() -> Response:
    """iOS looks here by itself, so no page need link to it."""
    return _asset("icon-192.png", "public, max-age=86400")


@blueprint.get("/healthz")
async def health() -> Response:
    """With `?database=skip`, a host can poll it without keeping the database awake."""
    ok = request.args.get("database") == "skip" or await context.service().is_healthy()
    body = json.dumps({"ok": ok, "build": load_assets().build})
    return Response(body, 200 if ok else 503, content_type="application/json")


@blueprint.get("/manifest.webmanifest")
async def manifest() -> Response:
    url, home = partial(load_assets().url, context.root()), f"{context.root()}/"
    described = {
        "name": "UNO",
        "short_name": "UNO",
        "description": renderer().labels.gettext("Play UNO with friends or bots, in your browser."),
        "id": home,
        "start_url": home,
        "display": "standalone",
        "background_color": "#17122b",
        "theme_color": "#17122b",
        "icons": [
            {
                "src": url(f"icon-{it}.png"),
                "sizes": f"{it}x{it}",
                "type": "image/png",
                "purpose": use,
            }
            for it, use in ((192, "any"), (512, "any"), (512, "maskable"))
        ],
    }
    return Response(json.dumps(described), 200, _REVALIDATE, "application/manifest+json")


@blueprint.get("/worker.js")
async def worker() -> Response:
    """It carries the offline page. A browser asks again after every page, and gets a 304."""
    assets, root = load_assets(), context.root()
    edition = f"{assets.build}-{current_language()}"
    headers = {**_REVALIDATE, "ETag": f'W/"{edition}"'}
    if request.if_none_match.contains_weak(edition):
        return Response(b"", 304, headers)
    kept = {
        "build": assets.build,
        "files": [assets.url(root, it) for it in _OFFLINE_FILES],
        "page": page_text("offline"),
        "scripts": {
            assets.url(root, "retry.js"): assets.files["retry.js"].bodies["identity"].decode()
        },
    }
    response = compressed(f"const KEPT={json.dumps(kept)};{assets.worker}", "text/javascript")
    response.headers.update(headers)
    return response


@blueprint.get("/offline")
async def offline() -> Response:
    return page("offline")


@blueprint.get("/robots.txt")
async def robots() -> Response:
    groups = [
        "User-agent: *" + "".join(f"\nDisallow: {context.root()}{it}" for it in _UNLISTED),
        "".join(f"User-agent: {name}\n" for name in _LINK_PREVIEWERS) + "Allow: /",
        f"Sitemap: {context.origin()}/sitemap.xml\n",
    ]
    body = "\n\n".join(groups)
    return Response(body, mimetype="text/plain")


@blueprint.get("/sitemap.xml")
async def sitemap() -> Response:
    body = renderer().render(
        "sitemap.xml", links=[context.origin() + path for path in _LISTED_PATHS]
    )
    return Response(body, mimetype="application/xml")


def _asset(name: str, caching: str) -> Response:
    found = load_assets().files.get(name) or abort(404)
    encoding = next(it for it in found.bodies if it == "identity" or request.accept_encodings[it])
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if encoding != "identity":
        headers["Content-Encoding"] = encoding
    return Response(found.bodies[encoding], 200, headers, content_type=found.content_type)
