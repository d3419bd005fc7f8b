"""Put the Quart application together."""

from quart import Quart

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
from uno.web.exchange import Exchange
from uno.web.identity import Auth
from uno.web.shortcuts import App
from uno.web.site import Site


def create_app(site: Site, secret_key: str) -> Quart:
    app = App()
    app.secret_key = secret_key
    app.asgi_http_class = Exchange
    app.extensions["uno"] = site
    # The default marks the cookie Secure, and a browser on plain http would drop it.
    Auth(app, cookie_name="uno", cookie_secure=bool(site.settings.secure_cookies))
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
