"""With a path in PUBLIC_URL, nothing that the site gives out leaves that path."""

import json
import re

import pytest

from tests.support.accounts import PASSWORD
from tests.support.browser import HTMX

ROOT = "/games/Uno"
SITE = f"https://example.org{ROOT}"
_ADDRESS = re.compile(
    r'(?<![\w-])(?:href|action|src|hx-get|data-(?:share|copy|table|back))="([^"#]+)|\d;url=([^"]+)'
)


@pytest.fixture
async def process(start):
    return await start(public_url=f"{SITE}/", secure_cookies=False, rate_limits=False)


async def test_every_address_on_every_page_is_under_the_path_and_answers(process):
    ann, bo, stranger = (process.browser() for _ in range(3))
    await ann.post(f"{ROOT}/signup", username="Ann", password=PASSWORD)
    tables = [
        (await ann.post(f"{ROOT}/tables", private=it)).headers["Location"] for it in (0, 1, 1)
    ]
    for table in tables:
        await bo.post(f"{ROOT}/join", code=f"https://example.org{table}")
    for table in tables[1:]:
        await ann.post(f"{table}/bots")
        await ann.post(f"{table}/start")
    await process.arrange(tables[2][-7:], ["red-1", "blue-1", "blue-2"])
    await ann.post(f"{tables[2]}/actions", **(await ann.get(tables[2])).buttons()[0])
    for browser in (ann, bo, stranger):
        waiting, seen = [ROOT, f"{ROOT}/offline", f"{ROOT}/t/NOSUCH", *tables], set()
        while waiting:
            if (path := waiting.pop().partition("&amp;")[0]) not in seen:
                seen.add(path)
                reply = await browser.get(path)
                assert reply.status != 404 or "NOSUCH" in path, path
                found = [a or b for a, b in _ADDRESS.findall(reply.text)]
                for address in [*found, *reply.headers.getlist("Location")]:
                    if not address.startswith(("data:", "sms:", "mailto:")):
                        assert address.startswith((f"{ROOT}/", f"{SITE}/")), (path, address)
                        waiting.append(address.removeprefix("https://example.org"))
        assert len(seen) > 25
    assert f"{SITE}/static/" in (await stranger.get(ROOT)).text
    assert all(it.path.startswith(ROOT) for it in ann.client.cookie_jar)


async def test_redirects_cookies_and_the_files_for_browsers_keep_to_the_path(process):
    sam = process.browser()
    for given in ("/rules", f"{ROOT}/rules"):
        reply = await sam.post(
            f"{ROOT}/language", {"Origin": "https://example.org"}, language="de", next=given
        )
        assert reply.headers["Location"] == f"{ROOT}/rules"
        assert f"Path={ROOT};" in reply.headers["Set-Cookie"]
    table = (await sam.post(f"{ROOT}/quick")).headers["Location"]
    assert (await sam.post(f"{table}/leave", HTMX)).headers["HX-Redirect"] == f"{ROOT}/"
    manifest = json.loads((await sam.get(f"{ROOT}/manifest.webmanifest")).text)
    assert manifest["start_url"] == f"{ROOT}/"
    assert manifest["icons"][0]["src"].startswith(f"{ROOT}/static/")
    assert f"<loc>{SITE}/rules</loc>" in (await sam.get(f"{ROOT}/sitemap.xml")).text


async def test_a_proxy_or_a_health_check_may_leave_the_path_off(process):
    assert (await process.browser().get("/healthz")).status == 200
    assert f'action="{ROOT}/quick"' in (await process.browser().get("/")).text


async def test_a_club_and_a_tournament_stay_under_the_path(start):
    process = await start(public_url="http://localhost/uno")
    ann, *others = [process.browser() for _ in range(4)]
    await ann.post("/uno/signup", username="Ann", password="correct horse")
    club = (await ann.post("/uno/clubs", title="Thursday")).headers["Location"]
    event = (await ann.post("/uno/tournaments", club="thursday")).headers["Location"]
    for browser in (ann, *others):
        await browser.post(f"{event}/join")
    assert (await ann.post(f"{event}/start")).headers["Location"] == event
    table = (await ann.get(f"{event}/now", {"HX-Request": "true"})).headers["HX-Redirect"]
    paths = ["/uno/clubs", "/uno/tournaments", table, event, club]
    paths += [f"{it}/{page}" for it in (club, event) for page in ("settings", "leave")]
    for path in paths:
        page = await ann.get(path)
        named = ("href", "src", "action", "hx-get")
        links = {it[name] for name in named for it in page.soup.select(f"[{name}^='/']")}
        assert links
        assert [it for it in links if not it.startswith("/uno/") or "/uno/uno" in it] == []
