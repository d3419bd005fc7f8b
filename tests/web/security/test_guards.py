"""What every request is checked for, and what every answer carries."""

import re

import pytest

from tests.support.browser import HTMX
from tests.support.tables import gather, ways_to_join
from uno.web.http.body_limit import BODY_BYTES

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


async def test_only_posts_from_our_own_pages_or_from_no_browser_are_taken(start):
    process = await start(trusted_origins="https://friend.example")
    code, ann = await gather(process, 1)
    for headers, answer in [
        ({}, 303),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://behind-a-proxy.example"}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "https://friend.example"}, 303),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Origin": "https://friend.example.other.example"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        before = (await process.table(code)).version
        reply = await ann.post(f"/t/{code}/chat", headers, phrase=0)
        assert (reply.status, "another site" in reply.words) == (answer, answer == 403), headers
        assert (await process.table(code)).version == before + (answer == 303)


async def test_every_route_that_takes_a_post_refuses_another_site(process):
    urls, browser = process.app.url_map, process.browser()
    paths = [re.sub("<.*?>", "x", it.rule) for it in urls.iter_rules() if "POST" in it.methods]
    assert "/t/x/actions" in paths
    for path in paths:
        reply = await browser.post(path, {"Sec-Fetch-Site": "cross-site"})
        assert (reply.status, "another site" in reply.words) == (403, True), path


async def test_every_kind_of_answer_carries_the_policies_and_no_page_needs_them_loosened(process):
    code, ann, _ = await gather(process, deal=True)
    pages = [await ann.get(path) for path in ("/", "/rules", f"/t/{code}", "/nowhere")]
    others = [
        await ann.get("/healthz"),
        await ann.post("/quick"),
        await ann.post("/t/X/chat", HTMX),
    ]
    for reply in pages + others:
        policy = reply.headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert reply.headers["Referrer-Policy"] == "same-origin"
        assert "camera=()" in reply.headers["Permissions-Policy"]
    for page in pages:
        assert page.headers["Cache-Control"] == "no-store"
        assert not page.soup.select("[style], style, script:not([src]), [onclick]")


@pytest.mark.filterwarnings("ignore:Secure cookies")
@pytest.mark.parametrize(
    ("settings", "secure"),
    [({}, False), ({"public_url": "https://uno.example.org"}, True), ({"secure_cookies": 1}, True)],
)
async def test_the_cookie_is_hidden_from_script_and_secure_only_over_https(start, settings, secure):
    cookie = (await (await start(**settings)).browser().post("/quick")).headers["Set-Cookie"]
    flags = set(cookie.split("; "))
    assert {"HttpOnly", "SameSite=Lax"} <= flags
    assert ("Secure" in flags) == secure


async def test_a_cookie_that_we_did_not_sign_makes_a_new_visitor(process):
    code, _ = await gather(process, 1)
    reply = await process.browser().get(f"/t/{code}", {"Cookie": "uno=not.ours.at-all"})
    assert (reply.status, reply.unstamped.buttons("/join")) == (200, ways_to_join(code))


async def test_a_body_over_the_limit_is_refused_whole_or_in_chunks(process):
    browser = process.browser()
    reply = await browser.post("/quick", padding="x" * BODY_BYTES)
    assert (reply.status, "too much to send" in reply.words) == (413, True)
    for chunks, answer in [(3, 303), (5, 413)]:
        async with browser.client.request("/quick", method="POST", headers=FORM) as connection:
            await connection.send(b"name=Sam&padding=")
            for _ in range(chunks):
                await connection.send(b"x" * (BODY_BYTES // 4))
            await connection.send_complete()
        assert connection.status_code == answer


async def test_a_body_that_is_no_form_is_a_missing_field_and_not_a_crash(process):
    code, ann, _ = await gather(process, deal=True)
    for kind, body in [
        (FORM["Content-Type"], b"action=\xff\xfe&card=%ff%00"),
        (FORM["Content-Type"] + "; charset=nonsense", b"action=x"),
        (FORM["Content-Type"], b"a=1&" * 5000),
        ("application/json", b'{"action": "draw"}'),
        ("multipart/form-data", b"junk"),
        ("multipart/form-data; boundary=b", b"--b\r\nno headers\r\n\r\n\xff\r\n--b--"),
    ]:
        reply = await ann.open(f"/t/{code}/actions", "POST", {"Content-Type": kind}, data=body)
        assert reply.status in (400, 413), (kind, body[:30])


async def test_errors_are_designed_pages_with_a_way_on(process):
    browser = process.browser()
    for path, answer in [
        ("/nowhere", 404),
        ("/t/%00", 404),
        ("/quick", 405),
        ("/rules?mode=x", 400),
    ]:
        reply = await browser.get(path)
        assert reply.status == answer
        assert reply.soup.select('main a[href="/"]')
        assert reply.soup.select('link[rel="stylesheet"]')
    assert "POST" in (await browser.get("/quick")).headers["Allow"]


async def test_a_crash_is_logged_and_tells_the_player_nothing_of_it(process, monkeypatch, caplog):
    async def crash():
        raise RuntimeError("private detail")

    monkeypatch.setattr(process.service.open_tables, "listings", crash)
    for headers in (None, HTMX):
        reply = await process.browser().get("/lobby", headers)
        assert (reply.status, "on our side" in reply.words) == (500, True)
        assert "private detail" not in reply.text
    assert "private detail" in caplog.text
