"""Put the Quart application together."""

from collections.abc import AsyncGenerator
from random import SystemRandom

from quart import Quart
from quart_auth import QuartAuth

from uno.live.clock import Clock
from uno.live.service import Service
from uno.settings import Settings
from uno.storage.database import Database
from uno.web.http import last_setup
from uno.web.http.body_limit import limit_bodies
from uno.web.http.errors import handle_errors
from uno.web.http.mounting import mount
from uno.web.http.repeats import answer_repeats
from uno.web.http.request_target import accept_whole_urls
from uno.web.http.stream_queue import StreamQueue
from uno.web.render.assets import load_assets
from uno.web.routes import (
    clubs,
    commands,
    daily,
    founding,
    home,
    join,
    leaderboard,
    meta,
    organising,
    play_now,
    polls,
    ratings,
    replays,
    reviews,
    solo,
    streams,
    table,
    tournaments,
)
from uno.web.routes.operating import admin, metrics, reports
from uno.web.routes.people import accounts, avatars, privacy, recovery
from uno.web.security import bans, costs, guards
from uno.web.security.passwords import Hasher
from uno.web.security.rate_limits import Limiter


def create_app(settings: Settings, service: Service, hasher: Hasher) -> Quart:
    """The caller migrates the database and sets `secret_key` before the app starts serving."""
    app = Quart("uno", static_folder=None, template_folder=None)
    # By default Quart cuts every response off after a minute, and a stream lasts all evening.
    app.config["RESPONSE_TIMEOUT"] = None
    app.extensions.update(
        settings=settings,
        service=service,
        hasher=hasher,
        limiter=Limiter(enabled=settings.rate_limits),
        stream_queue=StreamQueue(),
    )
    # These run last to first, so a program that reads one Set-Cookie gets the session's.
    app.after_request(last_setup.remember)
    # The default marks the cookie Secure, and a browser on plain http would drop it.
    QuartAuth(
        app,
        cookie_name="uno",
        cookie_path=settings.public_path or "/",
        cookie_secure=bool(settings.secure_cookies),
    )
    app.before_request(costs.admit)
    app.before_request(guards.check_request)
    app.before_request(bans.turn_away_the_banned)
    app.after_request(guards.add_headers)
    limit_bodies(app)
    answer_repeats(app)
    mount(app, settings.public_path)
    accept_whole_urls(app)
    handle_errors(app)
    for routes in (
        home,
        join,
        table,
        commands,
        streams,
        polls,
        accounts,
        avatars,
        leaderboard,
        replays,
        reviews,
        solo,
        daily,
        clubs,
        founding,
        tournaments,
        organising,
        play_now,
        ratings,
        reports,
        admin,
        metrics,
        recovery,
        privacy,
        meta,
    ):
        app.register_blueprint(routes.blueprint)

    @app.while_serving
    async def run_service() -> AsyncGenerator[None, None]:
        load_assets()
        await service.start()
        yield
        await service.stop()
        await service.database.close()
        hasher.close()

    return app


def create_service(settings: Settings) -> Service:
    """On the real clock, and with the operating system's randomness."""
    database = Database(settings.database_url)
    return Service(database, Clock(), SystemRandom(), settings.bot_delay_seconds)
