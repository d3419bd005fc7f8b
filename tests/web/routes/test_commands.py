"""What members post to a table, with htmx and without, and how each post is refused."""

import asyncio

import segno

from tests.support.browser import HTMX
from tests.support.tables import REDS, SPARE, ask, gather, problem, status, typed, ways_to_join

HOSTS_ROUTES = [
    "start",
    "rematch",
    "settings",
    "bots",
    "kick",
    "pause",
    "host",
    "lock",
    "free-text",
]


async def test_a_plain_post_redirects_and_one_from_htmx_is_empty(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    assert (
        await ann.post(f"/t/{code}/actions", **(await ann.page(code)).buttons()[0])
    ).code == code
    reply = await bo.act(code, action="play", card="red-2")
    assert (reply.status, reply.text) == (204, "")
    assert (await ask(bo, code, "leave")).headers["HX-Redirect"] == "/"
    assert (await ann.post(f"/t/{code}/leave")).headers["Location"] == "/"


async def test_a_bad_move_gets_its_reason_as_a_toast_and_changes_nothing(process):
    hands = ["red-1 red-7 blue-2 wild-draw6", REDS]
    code, ann, bo = await gather(process, hands=hands, mode="no_mercy")
    before = await process.table(code)
    now = before.round.prompt
    for who, fields, answer, reason in [
        (ann, {"card": "red-9"}, 409, "You do not hold that card."),
        (ann, {"card": "joker"}, 400, "You do not hold that card."),
        (ann, {"card": "blue-2"}, 409, "matches neither"),
        (ann, {"card": "wild-draw6"}, 400, "Choose a colour"),
        (ann, {"card": "wild-draw6", "color": "pink"}, 400, "cannot be chosen"),
        (ann, {"card": "wild-draw6", "color": "black"}, 400, "not in this game"),
        (ann, {"card": "red-7"}, 400, "Choose another player"),
        (ann, {"card": "red-7", "target": 1}, 400, "Choose another player"),
        (ann, {"card": "red-7", "target": 99}, 400, "Choose another player"),
        (ann, {"card": "red-7", "target": "Bo"}, 400, "not at this table"),
        (ann, {"card": "red-1", "prompt": now - 1}, 409, "moved on"),
        (ann, {"card": "red-1", "prompt": ""}, 400, "incomplete"),
        (ann, {"card": "red-1", "prompt": "1e3"}, 400, "incomplete"),
        (ann, {}, 400, "cannot be played"),
        (ann, {"action": "pass"}, 409, "cannot just pass"),
        (ann, {"action": "roulette", "color": "red"}, 409, "not facing"),
        (ann, {"action": "call_uno"}, 409, "second-to-last"),
        (ann, {"action": "catch_uno", "target": 2}, 409, "nobody to catch"),
        (ann, {"action": "catch_uno"}, 400, "Choose a player"),
        (ann, {"action": "win"}, 400, "not a move"),
        (bo, {"card": "red-1"}, 409, "It is not your turn."),
        (process.browser(), {"card": "red-1"}, 403, "not at this table"),
    ]:
        fields = {"action": "play", "prompt": now} | fields
        reply = await who.post(f"/t/{code}/actions", HTMX, **fields)
        assert (reply.status, reason in problem(reply)) == (answer, True), (fields, reply.words)
        assert reply.soup.find()["class"] == ["toast"]
    assert await process.table(code) == before


async def test_with_scripts_off_a_refusal_is_shown_on_the_table(process):
    code, _, bo = await gather(process, hands=[REDS, SPARE])
    reply = await bo.post(f"/t/{code}/actions", action="draw", prompt=1)
    assert (reply.status, problem(reply)) == (409, "It is not your turn.")
    assert reply.hand() == SPARE.split()


async def test_a_double_tap_plays_once_even_when_its_player_goes_again(process):
    code, ann, _ = await gather(process, hands=["red-skip red-skip blue-1 blue-2", REDS])
    form = (await ann.page(code)).buttons()[0]
    replies = await asyncio.gather(
        *(ann.post(f"/t/{code}/actions", HTMX, **form) for _ in range(4))
    )
    assert sorted(it.status for it in replies) == [204, 409, 409, 409]
    assert (await ann.page(code)).hand().count("red-skip") == 1


async def test_a_catch_costs_two_cards_however_many_press(process):
    code, ann, *others = await gather(process, 3, hands=["red-1 blue-2", REDS, REDS])
    await ann.act(code, action="play", card="red-1")
    (catch,) = (await others[1].page(code)).buttons()
    replies = await asyncio.gather(*(it.post(f"/t/{code}/actions", HTMX, **catch) for it in others))
    assert sorted(it.status for it in replies) == [204, 409]
    assert len((await ann.page(code)).hand()) == 3


async def test_a_guest_is_neither_offered_nor_allowed_the_hosts_routes(process):
    code, _, bo = await gather(process, private=1)
    before, page = await process.table(code), await bo.page(code)
    for path in HOSTS_ROUTES:
        assert page.buttons(f"/{path}") == []
        for headers in (HTMX, None):
            reply = await bo.post(f"/t/{code}/{path}", headers, target=1, password="mine")
            assert (reply.status, problem(reply)) == (403, "Only the host can do that.")
    assert (await bo.get(f"/t/{code}/settings")).status == 403
    assert await process.table(code) == before


async def test_a_stranger_gets_the_join_form_and_nothing_else(process):
    code, *_ = await gather(process, deal=True)
    stranger = process.browser()
    await stranger.quick()
    assert (await stranger.page(code)).unstamped.buttons("/join") == ways_to_join(code)
    for path in (
        "events",
        "poll",
        "chat",
        "menu",
        "seats",
        "one-room",
        "settings",
        "seat",
        "qr.svg",
        "rules",
    ):
        assert (await stranger.get(f"/t/{code}/{path}")).status == 403
    for path in (*HOSTS_ROUTES, "resume", "chat", "leave", "name", "back", "stand-in"):
        assert (await stranger.post(f"/t/{code}/{path}", phrase=0, target=1)).status == 403


async def test_the_host_runs_an_evening_with_the_buttons_on_the_page(process):
    code, ann, bo = await gather(process)

    async def press(path, which=0):
        await ask(ann, code, path, **(await ann.page(code)).buttons(f"/{path}")[which])
        return await status(bo, code)

    await press("bots")
    await press("bots")
    await press("kick", -1)
    assert [await press(it) for it in ("start", "pause", "resume")] == [
        "playing",
        "paused",
        "playing",
    ]
    await process.arrange(code, ["red-1", "blue-9", "wild"])
    await ann.act(code, action="play", card="red-1")
    assert "Ann wins +59 points" in (await bo.page(code)).words
    assert await press("rematch") == "playing"
    await press("host")
    assert (await bo.page(code)).buttons("/pause")
    assert not (await ann.page(code)).buttons("/pause")


async def test_settings_change_only_what_is_posted_and_a_refusal_keeps_the_form(process):
    code, ann = await gather(process, 1, title="Friday", password="old")
    assert typed(await ann.get(f"/t/{code}/settings"), "/settings")["title"] == "Friday"
    reply = await ann.post(f"/t/{code}/settings", title="Saturday", turn_seconds=5)
    assert (reply.status, typed(reply, "/settings")["title"]) == (400, "Saturday")
    await ask(ann, code, "settings", mode="flip", password="new")
    assert (await process.browser().post("/join", code=code, password="old")).status == 403
    await process.browser().join(code, password="new")
    assert "Friday" not in (await ann.get("/lobby")).words
    await ask(ann, code, "settings", remove_password=1, private=0)
    assert "Friday Flip" in (await ann.get("/lobby")).words


async def test_a_new_name_is_kept_for_the_next_table_and_a_refused_one_in_its_box(process):
    code, ann, bo = await gather(process)
    reply = await bo.post(f"/t/{code}/name", name="ANN")
    assert (reply.status, typed(reply, "/name")) == (409, {"name": "ANN"})
    await ask(bo, code, "name", name="Bodil")
    assert "Bodil" in (await ann.page(code)).words
    assert typed(await bo.get("/"), "/quick") == {"name": "Bodil"}


async def test_chat_reaches_the_others_and_a_refused_line_stays_in_its_box(process):
    code, ann, bo = await gather(process, private=1)
    await ask(ann, code, "chat", **(await ann.page(code)).buttons("/chat")[0])
    await ask(ann, code, "chat", text="é" * 200)
    said = (await bo.page(code)).soup.select("#chat bdi")
    assert [it.get_text() for it in said] == ["Nice one!", "é" * 200]
    reply = await bo.post(f"/t/{code}/chat", text="é" * 201)
    assert (reply.status, typed(reply, "/chat")) == (400, {"text": "é" * 201})
    await ask(ann, code, "free-text", on=0)
    assert (await bo.post(f"/t/{code}/chat", HTMX, text="hi")).status == 403


async def test_a_public_table_has_no_box_to_type_in(process):
    code, ann = await gather(process, 1)
    assert typed(await ann.page(code), "/chat") == {}
    reply = await ann.post(f"/t/{code}/chat", text="hi")
    assert (reply.status, problem(reply)) == (403, "Public tables have quick phrases only.")


async def test_a_knocked_out_player_is_offered_the_stand_in_too(process, clock):
    hands = [f"{SPARE} green-1 " * 4, REDS, REDS]
    code, ann, bo, _ = await gather(process, 3, hands=hands, mode="no_mercy")
    await ann.act(code, action="draw")
    assert "knocked out of this round" in (await ann.page(code)).words
    await bo.page(code)
    await clock.advance(60, beat=4)
    assert (await ann.page(code)).buttons("/stand-in")
    await ask(ann, code, "stand-in")
    assert len((await bo.page(code)).hand()) == 6


async def test_with_scripts_off_only_a_page_that_is_waiting_refreshes_itself(process):
    async def refreshes(browser, path=""):
        page = await browser.get(f"/t/{code}{path}")
        assert page.status == 200
        return bool(page.soup.select('noscript [http-equiv="refresh"]'))

    code, ann, bo = await gather(process, hands=[REDS, REDS], private=1)
    assert [await refreshes(ann), await refreshes(bo)] == [False, True]
    assert [await refreshes(bo, it) for it in ("/chat", "/menu", "/rules")] == [False] * 3
    await ask(ann, code, "pause")
    assert await refreshes(ann)


async def test_the_invite_and_its_qr_code_use_the_public_address(start):
    process = await start(public_url="http://uno.example.org")
    code, ann = await gather(process, 1)
    link, invite = f"http://uno.example.org/t/{code}", (await ann.page(code)).soup.find(id="invite")
    assert invite.a["href"] == link
    image = await ann.get(invite.img["src"])
    assert image.headers["Content-Type"].startswith("image/svg+xml")
    drawn = segno.make_qr(link, error="m").svg_inline(border=3)
    assert f'd="{image.soup.find_all("path")[-1]["d"]}"' in drawn
