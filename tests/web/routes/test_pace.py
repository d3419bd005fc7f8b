"""Setting the pace, having draws made and skipping to the result, through the routes."""

import pytest

from tests.support.browser import HTMX
from tests.support.positions import many
from tests.support.screens import texts
from tests.support.tables import REDS, SPARE, ask, gather, status


async def pace(browser, code):
    return (await browser.page(code)).soup.select_one('#pace [aria-pressed="true"]')["value"]


async def test_a_table_opens_at_the_pace_asked_for_or_else_at_normal(process):
    sam = process.browser()
    assert await pace(sam, await sam.quick()) == "normal"
    assert await pace(sam, await sam.quick(pace="fast")) == "fast"
    assert await pace(sam, await sam.host(pace=" Relaxed")) == "relaxed"


async def test_only_the_host_sets_the_pace_even_in_a_round_and_the_others_are_told(process):
    code, ann, bo = await gather(process, deal=True)
    assert (await bo.post(f"/t/{code}/pace", HTMX, pace="fast")).status == 403
    assert (await ann.post(f"/t/{code}/pace", pace="fast")).code == code
    assert await pace(ann, code) == "fast"
    page = await bo.page(code)
    assert texts(page.soup, "#news div") == ["Ann set the pace: Fast."]
    assert page.buttons("/pace") == []


async def test_the_pace_outlasts_a_change_of_settings(process):
    code, ann = await gather(process, people=1, pace="fast")
    await ask(ann, code, "settings", mode="flip")
    assert await pace(ann, code) == "fast"


@pytest.mark.parametrize("headers", [HTMX, {}])
async def test_an_unknown_pace_is_refused_with_the_choices(process, headers):
    code, ann = await gather(process, people=1)
    posts = [(path, "warp") for path in ("/quick", "/tables", f"/t/{code}/pace")]
    for path, value in [*posts, (f"/t/{code}/pace", "")]:
        reply = await ann.post(path, headers, pace=value)
        assert (reply.status, "relaxed, normal or fast" in reply.words) == (400, True)


async def test_the_menu_offers_to_draw_only_for_someone_alone_with_bots(process, clock):
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, [SPARE, REDS])
    (tap,) = (await sam.page(code)).buttons("/auto-draw")
    await ask(sam, code, "auto-draw", **tap)
    await clock.advance(2)
    assert "You drew 1 card" in texts((await sam.page(code)).soup, "#story li")

    await process.browser().join(code)
    assert (await sam.page(code)).buttons("/auto-draw") == []
    assert (await sam.post(f"/t/{code}/auto-draw", HTMX)).status == 409


async def test_a_knockout_offers_a_skip_to_the_result(process, clock):
    sam = process.browser()
    code = await sam.quick(mode="no_mercy", bots=2)
    await process.arrange(code, [many("blue-9", 24), REDS, REDS])
    assert (await sam.page(code)).buttons("/skip") == []
    assert (await sam.post(f"/t/{code}/skip", HTMX)).status == 409
    await sam.act(code, action="draw")
    (tap,) = (await sam.page(code)).buttons("/skip")
    await ask(sam, code, "skip", **tap)
    await clock.advance(0.01)
    assert await status(sam, code) == "over"
