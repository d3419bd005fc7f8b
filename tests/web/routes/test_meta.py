"""Assets, the installable app, and what crawlers and link previews are told."""

import gzip
import io
import json
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import brotli
import pytest
from PIL import Image

from uno.web.render.assets import load_assets


async def fetch(process, path, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    reply = await process.app.test_client().get(path, headers=headers)
    return reply, await reply.get_data()


async def picture_size(process, path):
    _, body = await fetch(process, path)
    return Image.open(io.BytesIO(body)).size


async def test_every_asset_that_a_page_names_is_immutable(process):
    soup = (await process.browser().get("/")).soup
    paths = [it.get("href") or it["src"] for it in soup.select("link[href*=static], script[src]")]
    assert len(paths) >= 4
    for path in paths:
        reply, _ = await fetch(process, path)
        assert path.startswith(f"/static/v/{load_assets().build}/")
        assert reply.headers["Cache-Control"] == "public, max-age=31536000, immutable"


async def test_another_builds_path_is_answered_but_never_kept(process):
    reply, body = await fetch(process, "/static/v/0123456789/app.css")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "no-store")
    assert b"[data-card]" in body


async def test_a_missing_asset_is_not_kept(process):
    reply, _ = await fetch(process, load_assets().url("", "nothing.css"))
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("name", ["app.css", "app.js"])
@pytest.mark.parametrize(
    ("accepted", "sent", "decompress"),
    [
        ("gzip, br", "br", brotli.decompress),
        ("gzip", "gzip", gzip.decompress),
        ("gzip, br;q=0", "gzip", gzip.decompress),
    ],
)
async def test_assets_are_compressed_as_the_browser_allows(
    process, name, accepted, sent, decompress
):
    _, plain = await fetch(process, load_assets().url("", name))
    reply, body = await fetch(process, load_assets().url("", name), Accept_Encoding=accepted)
    assert (reply.headers["Content-Encoding"], reply.headers["Vary"]) == (sent, "Accept-Encoding")
    assert decompress(body) == plain


async def test_pages_are_compressed(process):
    _, body = await fetch(process, "/", Accept_Encoding="gzip")
    assert b"Deal me in" in gzip.decompress(body)


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
async def test_a_table_of_four_is_within_300_elements(process, mode):
    sam = process.browser()
    code = await sam.quick(mode=mode, bots=3)
    await process.arrange(code, ["red-1 red-2 red-3 blue-4 blue-6 green-8 wild"] * 4)
    assert len((await sam.page(code)).soup.find_all()) <= 300


async def test_ios_finds_an_icon_where_it_looks(process):
    assert await picture_size(process, "/apple-touch-icon.png") == (192, 192)


async def test_the_manifest_names_icons_of_the_sizes_that_it_says(process):
    link = (await process.browser().get("/")).soup.select_one("[rel=manifest]")
    manifest = json.loads((await fetch(process, link["href"]))[1])
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    offered = {(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]}
    assert offered == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    for icon in manifest["icons"]:
        assert "{}x{}".format(*await picture_size(process, icon["src"])) == icon["sizes"]
    assert await picture_size(process, "/favicon.ico") == (32, 32)


async def test_the_worker_is_sent_again_only_for_another_build_or_language(process):
    reply, body = await fetch(process, "/worker.js")
    assert load_assets().url("", "app.css").encode() in body
    same, _ = await fetch(process, "/worker.js", If_None_Match=reply.headers["ETag"])
    older, _ = await fetch(process, "/worker.js", If_None_Match='"0123456789"')
    assert (same.status_code, older.status_code) == (304, 200)
    assert b"You are offline" in body
    _, german = await fetch(
        process, "/worker.js", If_None_Match=reply.headers["ETag"], Accept_Language="de"
    )
    assert b"Du bist offline" in german


async def test_an_invite_link_previews_as_an_invitation(start):
    process = await start(public_url="https://uno.example", secure_cookies=False)
    code = await process.browser().host(name="Priya")

    async def preview(path):
        soup = (await process.browser().get(path)).soup
        return {it["property"]: it["content"] for it in soup.select("meta[property]")}

    home, invitation = await preview("/"), await preview(f"/t/{code}")
    assert invitation["og:title"] == "Priya invites you to UNO"
    assert invitation["og:image"] != home["og:image"]
    for it in (home, invitation):
        origin, _, path = it["og:image"].partition("/static")
        assert origin == "https://uno.example"
        assert await picture_size(process, f"/static{path}") == (1200, 630)


async def test_crawlers_are_kept_from_tables_but_link_previews_are_not(start):
    process = await start(public_url="https://uno.example", secure_cookies=False)
    code = await process.browser().host()
    robots = RobotFileParser()
    robots.parse((await process.browser().get("/robots.txt")).text.splitlines())
    assert not robots.can_fetch("Googlebot", f"/t/{code}")
    assert robots.can_fetch("Twitterbot", f"/t/{code}")
    assert robots.site_maps() == ["https://uno.example/sitemap.xml"]

    sitemap = ElementTree.fromstring((await fetch(process, "/sitemap.xml"))[1])
    paths = [it.text.removeprefix("https://uno.example") for it in sitemap.iterfind(".//{*}loc")]
    assert {"/", "/rules"} <= set(paths)
    for path in paths:
        assert robots.can_fetch("Googlebot", path)
        assert (await process.browser().get(path)).status == 200, path
