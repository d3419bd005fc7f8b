"""Put the Quart application together."""

from quart import Quart
from quart_auth import QuartAuth

from uno.web import (
    accounts,
    entry,
    files,
    guards,
    home,
    records,
    replays,
    streams,
    table_pages,
    table_posts,
)
from uno.web.errors import handle_errors
from uno.web.site import Site

_BODY_SECONDS = 20


def create_app(site: Site, secret_key: str) -> Quart:
    app = Quart("uno", static_folder=None, template_folder=None)
    app.secret_key = secret_key
    app.config.update(MAX_CONTENT_LENGTH=guards.BODY_BYTES, BODY_TIMEOUT=_BODY_SECONDS)
    app.extensions["uno"] = site
    # The default marks the cookie Secure, and a browser on plain http would drop it.
    QuartAuth(app, cookie_name="uno", cookie_secure=bool(site.settings.secure_cookies))
    app.asgi_app = guards.cap_bodies(app.asgi_app)  # type: ignore[method-assign,assignment]
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    handle_errors(app)
    for module in (
        home,
        entry,
        table_pages,
        table_posts,
        streams,
        accounts,
        records,
        replays,
        files,
    ):
        app.register_blueprint(module.blueprint)
    return app
