"""Every route, as each of five kinds of visitor. A route that is not listed here fails the test.

The table, club, tournament and replay belong to someone else, so nobody here has a place at them.
"""

import re

from tests.support.accounts import PASSWORD, account
from tests.support.operators import operator
from tests.support.parents import Event, Group, win
from tests.support.tables import gather
from uno.live.operating.operator import Operator
from uno.storage.people import accounts
from uno.web.render.assets import load_assets

VISITORS = ("stranger", "guest", "account", "banned", "operator")
ANSWERS = {
    # Anyone may read these.
    (200, 200, 200, 200, 200): """
        GET /, GET /apple-touch-icon.png, GET /avatar, GET /c/<address>, GET /c/<address>/now,
        GET /c/<address>/qr.svg, GET /clubs, GET /daily, GET /e/<typed>, GET /e/<typed>/join,
        GET /e/<typed>/meanwhile, GET /e/<typed>/qr.svg, GET /e/<typed>/results.csv,
        GET /e/<typed>/rules, GET /favicon.ico, GET /healthz, GET /leaderboard, GET /learn,
        GET /lobby, GET /login, GET /manifest.webmanifest, GET /offline, GET /play,
        GET /players/<player_id>, GET /privacy, GET /r/<round_id>, GET /r/<round_id>/record.json,
        GET /r/<round_id>/review, GET /recover, GET /robots.txt, GET /rules, GET /shuffle,
        GET /signup, GET /sitemap.xml, GET /static/v/<build>/<name>, GET /tournaments,
        GET /tournaments/length, GET /tv, GET /worker.js
    """,
    # An invitation, and reporting it.
    (200, 200, 200, 403, 200): "GET /report/<code>, GET /t/<code>",
    # A poll with no news.
    (204, 204, 204, 204, 204): "GET /e/<typed>/now",
    # One's own record and data. A stranger is sent to sign in.
    (303, 200, 200, 200, 200): "GET /account/data.json, GET /profile",
    # An account's own pages.
    (303, 303, 200, 200, 200): "GET /account, GET /account/recovery-code",
    # Even someone who is banned can leave, sign in and out, and choose a language.
    (303, 303, 303, 303, 303): """
        GET /c/<address>/leave, GET /e/<typed>/leave, POST /c/<address>/leave,
        POST /e/<typed>/leave, POST /language, POST /login, POST /logout
    """,
    # The ways to play, or to be seen by others.
    (303, 303, 303, 403, 303): """
        POST /avatar, POST /c/<address>/join, POST /c/<address>/play, POST /daily,
        POST /e/<typed>/join, POST /join, POST /learn, POST /play, POST /quick, POST /report/<code>,
        POST /signup, POST /tables, POST /tournaments
    """,
    # Open to all, and sent no code here.
    (400, 400, 400, 400, 400): "POST /recover",
    # A token opens it, and no account does.
    (401, 401, 401, 401, 401): "GET /metrics",
    # An account's own changes.
    (403, 403, 303, 303, 303): """
        POST /account/delete, POST /account/password, POST /account/recovery-code
    """,
    # Founding a club takes an account.
    (403, 403, 303, 403, 303): "POST /clubs",
    # For members, a founder or an organiser. Being an operator opens none of these.
    (403, 403, 403, 403, 403): """
        GET /c/<address>/delete, GET /c/<address>/founder, GET /c/<address>/merge,
        GET /c/<address>/remove, GET /c/<address>/season, GET /c/<address>/settings,
        GET /e/<typed>/end, GET /e/<typed>/remove, GET /e/<typed>/settings, GET /t/<code>/chat,
        GET /t/<code>/events, GET /t/<code>/hint, GET /t/<code>/meanwhile, GET /t/<code>/menu,
        GET /t/<code>/one-room, GET /t/<code>/poll, GET /t/<code>/qr.svg, GET /t/<code>/rating,
        GET /t/<code>/report, GET /t/<code>/rules, GET /t/<code>/seat, GET /t/<code>/seat/<key>,
        GET /t/<code>/seats, GET /t/<code>/settings, POST /c/<address>/delete,
        POST /c/<address>/founder, POST /c/<address>/merge, POST /c/<address>/readmit,
        POST /c/<address>/remove, POST /c/<address>/season, POST /c/<address>/settings,
        POST /e/<typed>/end, POST /e/<typed>/next, POST /e/<typed>/pause, POST /e/<typed>/remove,
        POST /e/<typed>/resume, POST /e/<typed>/settings, POST /e/<typed>/start,
        POST /t/<code>/actions, POST /t/<code>/auto-draw, POST /t/<code>/back, POST /t/<code>/bots,
        POST /t/<code>/chat, POST /t/<code>/free-text, POST /t/<code>/hand-only,
        POST /t/<code>/help, POST /t/<code>/host, POST /t/<code>/kick, POST /t/<code>/leave,
        POST /t/<code>/level, POST /t/<code>/lock, POST /t/<code>/mute, POST /t/<code>/name,
        POST /t/<code>/pace, POST /t/<code>/pause, POST /t/<code>/ready, POST /t/<code>/rematch,
        POST /t/<code>/report, POST /t/<code>/resume, POST /t/<code>/seat/<key>,
        POST /t/<code>/seats, POST /t/<code>/settings, POST /t/<code>/sit-out, POST /t/<code>/skip,
        POST /t/<code>/stand-in, POST /t/<code>/start
    """,
    # The operator's. Those that follow let them in, and then find nothing named to act on.
    (403, 403, 403, 403, 200): """
        GET /admin, GET /admin/bans, GET /admin/log, GET /admin/players, GET /admin/reports,
        GET /admin/tables, GET /admin/words
    """,
    (403, 403, 403, 403, 400): "POST /admin/add-word, POST /admin/post-notice",
    (403, 403, 403, 403, 404): """
        GET /admin/ban, GET /admin/close-table, GET /admin/rename-player, GET /admin/rename-table,
        POST /admin/ban, POST /admin/close-report, POST /admin/close-table, POST /admin/remove-word,
        POST /admin/rename-player, POST /admin/rename-table, POST /admin/unban
    """,
    (403, 403, 403, 403, 409): "POST /admin/clear-notice",
}
_CHOICES = re.compile(r"<any\((.+?)\):\w+>")


def every_route(app):
    """As the table above names them: `<any(a, b):x>` is two routes."""
    for rule in app.url_map.iter_rules():
        choices = _CHOICES.search(rule.rule)
        for word in re.findall(r"[\w-]+", choices[1]) if choices else [""]:
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield f"{method} {_CHOICES.sub(word, rule.rule)}"


class Site:
    async def set_up(self, process):
        self.process, self.made = process, 0
        group = await Group.found(process)
        event = await Event.open(process, entrants=1)
        code, ann, _ = await gather(process, deal=True)
        await win(process, code, ann, "Ann")
        table = await process.table(code)
        (founder,) = await accounts.named(process.database, "Ann")
        self.values = {
            "code": code,
            "address": group.path.removeprefix("/c/"),
            "typed": event.path.removeprefix("/e/"),
            "round_id": table.round_id,
            "player_id": founder.player.id,
            "key": "not-their-key",
            "build": load_assets().build,
            "name": "app.css",
        }
        return self

    async def visitor(self, kind):
        self.made += 1
        name, browser = f"Visitor{self.made}", self.process.browser()
        if kind == "guest":
            await browser.post("/tables", name=name, private=1)
        elif kind == "operator":
            browser = await operator(self.process, name)
        elif kind != "stranger":
            browser = await account(self.process, name)
        if kind == "banned":
            (found,) = await accounts.named(self.process.database, name)
            await Operator(self.process.service, None).ban(found.player.id, "Spam", None)
        return browser

    async def ask(self, browser, route):
        method, rule = route.split()
        path = re.sub(r"<(\w+)>", lambda it: self.values[it[1]], rule)
        if method == "GET":
            return await browser.get(path)
        self.made += 1
        name, code = f"New{self.made}", self.values["code"]
        fields = {"language": "en", "avatar": "owl", "title": name, "reason": "title"}
        fields |= {"username": "Ann" if rule == "/login" else name}
        fields |= {"code": code} if rule == "/join" else {}
        if rule.startswith(("/account/", "/login", "/signup")):
            fields |= {"password": PASSWORD, "current": PASSWORD}
        return await browser.post(path, **fields)


async def test_each_route_answers_each_kind_of_visitor_as_listed(start):
    process = await start(rate_limits=False, metrics_token="token", bot_delay_seconds=3600)
    expected = {
        it.strip(): answers for answers, routes in ANSWERS.items() for it in routes.split(",")
    }
    assert sorted(every_route(process.app)) == sorted(expected)

    site, found = await Site().set_up(process), dict.fromkeys(expected, ())
    for kind in VISITORS:
        browser = await site.visitor(kind)
        for route in expected:
            reply = await site.ask(browser, route)
            found[route] += (reply.status,)
            if route.startswith("POST") and reply.status < 400:
                # They may now be someone else, or have a place somewhere.
                browser = await site.visitor(kind)
    assert found == expected
