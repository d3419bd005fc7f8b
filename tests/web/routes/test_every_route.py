"""Promises that hold for every route in the URL map, including those added later."""

import asyncio
import re
from random import Random
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.accounts import PASSWORD, account
from tests.support.browser import HTMX
from tests.support.parents import FOUNDERS_DEEDS, Event, Group

FIELDS = {
    "name": "Sam", "mode": "flip", "bots": "2", "level": "hard", "title": "Friday", "private": "1",
    "turn_seconds": "15", "code": "room1", "password": PASSWORD, "current": PASSWORD, "on": "1",
    "rule": "stacking", "preset": "party", "target_score": "500", "username": "Alice", "next": "/",
    "action": "play", "card": "red-1", "color": "red", "target": "2", "prompt": "101", "phrase": "",
    "text": "hi", "language": "de", "remove_password": "1", "stay": "1", "after": "0", "page": "1",
    "step": "0", "pace": "fast", "avatar": "owl", "reaction": "", "role": "", "place": "1",
    "shuffle": "", "give_up_seat": "",
}  # fmt: skip
ODD_TEXTS = [
    "", " ", "\0", "-1", "0", "1e9", "9" * 30, "²", "٣", "nan", "%s %(x)s {{7*7}}", "<b>'\"",
    "\r\n", "\u202e", "x" * 5000, "👨‍👩‍👧" * 30, "ß", "../..", "wild", "challenge",
]  # fmt: skip
ODD = st.one_of(
    st.sampled_from(ODD_TEXTS).map(str.encode),
    st.text(max_size=12).map(str.encode),
    st.binary(max_size=6),
)


def routes(app, method, code):
    filled = {
        "code": code,
        "any(chat, menu, seats):part": "chat",
        "any(signup, login):way": "login",
        "any(pause, resume):deed": "pause",
        "any(remove, end):deed": "end",
        "any(season, remove, merge, founder, delete):deed": "merge",
    }
    rules = [rule.rule for rule in app.url_map.iter_rules() if method in rule.methods]
    return [re.sub(r"<(.+?)>", lambda it: filled.get(it[1], "x"), rule) for rule in rules]


@pytest.mark.parametrize(
    "headers",
    [{"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://example.org"}, {"Origin": "null"}],
)
async def test_every_post_route_refuses_a_cross_site_request(process, headers):
    alice = await account(process)
    code = await alice.host()
    before, paths = await process.table(code), routes(process.app, "POST", code)
    assert {"/logout", f"/t/{code}/actions"} < set(paths)
    for path in paths:
        reply = await alice.post(path, headers, **FIELDS)
        assert (path, reply.status, "another site" in reply.words) == (path, 403, True)
    assert await process.table(code) == before


async def test_every_table_route_refuses_a_stranger(process):
    code = await process.browser().quick()
    before = await process.table(code)
    for stranger in (process.browser(), await account(process)):
        for method in ("GET", "POST"):
            paths = [it for it in routes(process.app, method, code) if it.startswith(f"/t/{code}/")]
            assert len(paths) > 5
            for path in paths:
                assert (path, (await stranger.open(path, method)).status) == (path, 403)
        assert (await stranger.page(code)).hand() == []
    assert await process.table(code) == before


async def test_a_shared_screen_can_read_the_table_and_do_nothing_else(process):
    code, screen = await process.browser().quick(), process.browser()
    await screen.join(code, role="screen")
    before, reads = await process.table(code), ("events", "poll", "qr.svg", "leave")
    for method in ("GET", "POST"):
        for path in routes(process.app, method, code):
            if path.startswith(f"/t/{code}/") and not path.endswith(reads):
                reply = await (screen.get(path) if method == "GET" else screen.post(path, **FIELDS))
                assert (path, reply.status) == (path, 403)
    assert await process.table(code) == before


async def test_no_value_in_any_field_of_any_form_gets_a_500(start):
    process, loop = await start(rate_limits=False), asyncio.get_running_loop()
    alice = await account(process)

    async def throw(odd, in_round, headers):
        code = await (alice.quick() if in_round else alice.host(private=1))
        fields = {name: value.encode() for name, value in FIELDS.items()} | odd
        body = "&".join(f"{name}={quote(value)}" for name, value in fields.items())
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | headers
        for method in ("GET", "POST"):
            for path in sorted(routes(process.app, method, code), key=lambda it: "leave" in it):
                if not path.endswith(("/events", "/poll")):
                    sender = alice if path.startswith("/t/") else await _someone(process, path)
                    where = f"{path}?{body}" if method == "GET" else path
                    reply = await sender.open(where, method, headers, data=body)
                    assert reply.status < 500, (method, path, reply.words)
        for value in odd.values():
            for prefix in (
                "/t/",
                "/r/",
                "/players/",
                f"/t/{code}/seat/",
                f"/t/{code}/poll?after=x",
            ):
                assert (await alice.get(prefix + quote(value))).status < 500

    def check(*arguments):
        asyncio.run_coroutine_threadsafe(throw(*arguments), loop).result()

    # Each example spoils a few fields, so that the handlers get past the rest and reach them.
    groups = [list(FIELDS)[start::7] for start in range(7)]

    @settings(max_examples=6)
    @given(data=st.data(), in_round=st.booleans(), headers=st.sampled_from([{}, HTMX]))
    def fuzz(group, data, in_round, headers):
        check({name: data.draw(ODD) for name in group}, in_round, headers)

    for group in groups:
        await asyncio.to_thread(fuzz, group)


async def test_no_value_in_any_field_of_a_clubs_or_a_tournaments_forms_gets_a_500(start):
    process, rng = await start(rate_limits=False), Random(0)
    group = await Group.found(process)
    await group.sit("Ann", "Bo")
    await group.round("Bo")
    usual = FIELDS | {"heats": "2", "minutes": "5", "club": "thursday", "address": "friday"}
    usual |= {"into": await group.member("Bo"), "period": "all", "season": "1", "member": "1"}
    usual |= {"screen": "", "scene": "", "version": "", "rounds": "", "password": "", "rule": ""}
    for number, odd in enumerate(ODD_TEXTS):
        event = await Event.open(process, organiser=group["Ann"], club="thursday")
        found = [group.path, event.path, "/clubs", "/tournaments", "/tournaments/length"]
        found += [f"/c/{quote(odd)}", f"/e/{quote(odd)}"]
        found += [f"{group.path}/{it}" for it in ("now", "join", "play", *FOUNDERS_DEEDS[:-1])]
        found += [f"{event.path}/{it}" for it in ("now", "join", "settings", "start", "remove")]
        for path in found:
            fields = usual | dict.fromkeys(rng.sample(list(usual), 1 + number % 3 * 12), odd)
            assert (await group["Ann"].get(f"{path}?{urlencode(fields)}")).status < 500, path
            assert (await group["Ann"].post(path, **fields)).status < 500, path


async def _someone(process, path):
    """The account routes change or end the session that they are sent."""
    browser = process.browser()
    if path.startswith("/account/"):
        await browser.post("/signup", username="Spare", password=PASSWORD)
        await browser.post("/login", username="Spare", password=PASSWORD)
    return browser
