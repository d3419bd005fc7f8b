"""The ways to a seat: against bots, at a new table, by a code and from another device."""

import asyncio
from random import Random

import pytest
from sqlalchemy import select

from tests.support.browser import HTMX
from tests.support.tables import ask, gather, problem, status, typed
from uno.storage import schema
from uno.table.avatars import ANIMALS
from uno.table.naming import names
from uno.table.naming.text import NAME_LENGTH
from uno.web.text.language import LANGUAGES, translations


async def stored(process):
    return [await process.database.rows(select(it)) for it in (schema.tables, schema.players)]


@pytest.mark.parametrize(("mode", "bots"), [("normal", 1), ("no_mercy", 9), (" Flip ", "3 ")])
async def test_a_quick_game_is_private_untimed_and_dealt_at_once(process, mode, bots):
    sam = process.browser()
    code = await sam.quick(mode=mode, bots=bots)
    page, options = await sam.page(code), (await process.table(code)).options
    assert (len(page.hand()), len(page.soup.select(".seat.bot"))) == (7, int(bots))
    assert len(page.soup.select("#discard [data-card]")) == 1
    assert (options.mode, options.private, options.turn_seconds) == (mode.strip().lower(), True, 0)


async def test_a_new_table_is_public_with_thirty_second_turns_unless_told_otherwise(process):
    ann = process.browser()
    usual = (await process.table(await ann.host())).options
    assert (usual.private, usual.turn_seconds, usual.title) == (False, 30, "")
    code = await ann.host(private="on", turn_seconds=0, title=" Friday  night ")
    chosen = (await process.table(code)).options
    assert (chosen.private, chosen.turn_seconds, chosen.title) == (True, 0, "Friday night")
    assert await status(ann, code) == "lobby"


async def test_an_empty_name_is_generated_once_and_then_kept(process):
    sam = process.browser()
    names = [
        (await process.table(await sam.host(name=name))).members[0].name
        for name in ("", " ", "Sam", "\u200b")
    ]
    assert 1 <= len(names[0]) <= 20
    assert names == [names[0], names[0], "Sam", "Sam"]


async def test_a_refused_way_in_names_the_cause_keeps_what_was_typed_and_stores_nothing(process):
    before = await stored(process)
    for path, fields, reason in [
        ("/quick", {"bots": 0}, "1 to 9 bots"),
        ("/quick", {"bots": 10}, "1 to 9 bots"),
        ("/quick", {"bots": "-1"}, "1 to 9 bots"),
        ("/quick", {"bots": "²"}, "1 to 9 bots"),
        ("/quick", {"bots": "9" * 5000}, "1 to 9 bots"),
        ("/quick", {"mode": "poker"}, "Normal, No Mercy or Flip"),
        ("/quick", {"level": "random"}, "how well the bots play"),
        ("/quick", {"name": '"><b>' * 5}, "at most 20 characters"),
        ("/tables", {"title": "x" * 41}, "at most 40 characters"),
        ("/tables", {"turn_seconds": 7, "title": "Mine"}, "15, 30 or 60"),
        ("/tables", {"code": "room1"}, "needs a password"),
        ("/tables", {"code": "room1", "password": "  "}, "needs a password"),
        ("/tables", {"code": "r", "password": "pw"}, "3 to 16 letters"),
        ("/tables", {"password": "p" * 257}, "at most 256 characters"),
        ("/join", {"code": " "}, "Type the table's code"),
    ]:
        fields = {"name": "Sam", "mode": "flip"} | fields
        reply = await process.browser().post(path, **fields)
        assert (reply.status, reason in problem(reply)) == (400, True), fields
        kept = typed(reply, path)
        assert kept == {name: fields.get(name, "") for name in kept}
        assert await stored(process) == before, fields


async def test_a_chosen_code_is_taken_in_any_spelling_until_its_table_closes(process):
    ann, bo = process.browser(), process.browser()
    code = await ann.host(code="room1", password="open sesame")
    reply = await bo.post("/tables", name="Bo", code="Room-1", password="mine")
    assert (reply.status, problem(reply)) == (409, "Another table is using that code.")
    assert typed(reply, "/tables")["code"] == "Room-1"
    await ask(ann, code, "leave")
    assert await bo.host(code="Room-1", password="mine") == code
    assert not (await ann.page(code)).soup.select("#status")


async def test_a_code_used_again_means_the_new_table_on_a_process_that_held_the_old(start):
    ann, other = (await start()).browser(), await start()
    code = await ann.host(code="room1", password="open sesame")
    await ann.on(other).page(code)
    await ask(ann, code, "leave")
    assert await ann.host(code="room1", password="open sesame") == code
    assert (await ann.on(other).post(f"/t/{code}/bots")).status == 303
    assert len((await other.table(code)).members) == 2


async def test_a_password_is_hashed_asked_for_once_and_hides_who_is_there(process):
    code, _ = await gather(process, 1, password="Sésame", title="Secret club")
    assert "Sésame" not in repr(await process.table(code))
    bo = process.browser()
    assert not {"Ann", "Secret"} & set((await bo.page(code)).words.split())
    for password, reason in [("", "has a password"), ("sésame", "not the password")]:
        reply = await bo.post("/join", code=code, name="Bo", password=password)
        assert (reply.status, reason in problem(reply)) == (403, True)
        assert typed(reply, "/join") == {"name": "Bo", "password": password}
    assert await bo.join(code, "Bo", password="Se\u0301same ") == await bo.join(code) == code
    assert [it.name for it in (await process.table(code)).members] == ["Ann", "Bo"]


async def test_a_code_works_typed_pasted_or_in_the_address(process):
    code, ann = await gather(process, 1, private=1)
    link = (await ann.page(code)).soup.select_one("#invite .link")["href"]
    assert link == f"http://localhost/t/{code}"
    for spelling in (link, f" {code[:3].lower()} - {code[3:]} "):
        assert await process.browser().join(spelling) == code
    for address in (code.lower(), f"{code}/", f"{code[:3]}%20{code[3:]}", f"{code}."):
        assert await status(ann, address) == "lobby"


async def test_a_wrong_code_and_a_closed_table_are_told_apart(process):
    code, ann = await gather(process, 1)
    await ask(ann, code, "leave")
    for tried, answer, reason in [("NOPE", 404, "no table with that code"), (code, 410, "closed")]:
        reply = await ann.post("/join", code=tried, name="Bo")
        assert (reply.status, reason in problem(reply)) == (answer, True)
        assert typed(reply, "/join") == {"code": tried, "name": "Bo", "password": ""}
        for reply in [
            await ann.page(tried),
            await ann.get(f"/t/{tried}/events"),
            await ann.get(f"/t/{tried}/poll"),
            await ann.post(f"/t/{tried}/actions", HTMX, action="draw", prompt=1),
        ]:
            assert (reply.status, reason in reply.words) == (answer, True)


async def test_link_previews_take_no_seat_and_store_nothing(process):
    code, ann = await gather(process, 1, private=1)
    seat = (await ann.get(f"/t/{code}/seat")).soup.select_one("main .link")["href"]
    before = await stored(process)
    for method in ("HEAD", "GET"):
        for path in (seat.removeprefix("http://localhost"), f"/t/{code}"):
            reply = await process.browser().open(path, method)
            assert reply.status == 200
    assert "Ann invites you" in reply.soup.select_one('[property="og:title"]')["content"]
    assert await stored(process) == before


async def test_a_double_tap_on_the_invite_takes_one_seat(process):
    code, _ = await gather(process, 1)
    bo = process.browser()
    await bo.page(code)
    await asyncio.gather(bo.join(code, "Bo"), bo.join(code, "Bo"))
    assert [it.name for it in (await process.table(code)).members] == ["Ann", "Bo"]


async def test_a_late_arrival_is_told_that_they_will_watch(process):
    code, *_ = await gather(process, deal=True)
    cy = process.browser()
    assert "Join and watch" in (await cy.page(code)).words
    page = await cy.page(await cy.join(code))
    assert (page.hand(), page.buttons(), "You are watching" in page.words) == ([], [], True)


async def test_the_removed_and_the_locked_out_are_told_why(process):
    code, ann, bo = await gather(process)
    await ask(ann, code, "kick", **(await ann.page(code)).buttons("/kick")[0])
    await ask(ann, code, "lock", on=1)
    for visitor, reason in [(bo, "removed you"), (process.browser(), "locked this table")]:
        for reply in [await visitor.page(code), await visitor.post("/join", code=code, name="X")]:
            assert (reply.status, reason in reply.words) == (403, True)


async def test_the_seat_link_moves_a_hand_once_even_past_a_password(process):
    code, ann, bo = await gather(process, deal=True, password="pw")
    held, phone = (await bo.page(code)).hand(), process.browser()
    assert f"/t/{code}/seat" in [it["href"] for it in (await bo.page(code)).soup.select("#menu a")]
    link = (await bo.get(f"/t/{code}/seat")).soup.select_one("main .link")["href"]
    path = link.removeprefix("http://localhost")
    assert path.rpartition("/")[2] not in (await ann.page(code)).text
    assert "Play here as Bo?" in (await phone.get(path)).words
    async with bo.stream(code) as stream:
        await stream.frame()
        assert (await phone.post(path)).code == code
        assert (await stream.frame()).headers["event"] == "gone"
    assert ((await phone.page(code)).hand(), (await bo.page(code)).hand()) == (held, [])
    again = await bo.post(path)
    assert (again.status, "has been used" in again.words) == (403, True)


@pytest.mark.parametrize("locked", [0, 1])
async def test_a_browser_is_told_that_its_seat_has_moved(process, locked):
    code, ann, bo, cy = await gather(process, 3)
    await ask(ann, code, "lock", on=locked)
    await bo.page(code), await cy.page(code)
    await process.browser().post(f"/t/{code}/seat/{(await process.table(code)).member(2).key}")
    await ask(cy, code, "leave")
    assert "moved to another device" in problem(await bo.page(code))
    for other in (cy, process.browser()):
        assert not (await other.page(code)).soup.select(".news")


async def test_a_mistyped_link_offers_its_code_for_correcting(process):
    assert typed(await process.browser().get("/t/NOSUCH?from=chat"), "/join") == {"code": "NOSUCH"}


async def test_the_way_back_to_a_table_names_who_is_there(process):
    _, ann, *_ = await gather(process, 3)
    assert (await ann.get("/")).soup.select_one(".resume small").text == "Normal · Bo, Cy"


async def test_a_nameless_guest_is_named_in_their_language(process):
    code = await process.browser(headers={"Accept-Language": "es"}).host(name="")
    animal, _ = (await process.table(code)).member(1).name.split()
    assert animal in translations("es").gettext(names.ANIMALS).split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_guests_name_always_fits_a_seat(language):
    gettext = translations(language).gettext
    made = {names.friendly_name(Random(n), it, gettext) for n in range(200) for it in ANIMALS}
    assert len(made) == 100
    assert max(map(len, made)) <= NAME_LENGTH


async def test_a_spectator_and_a_new_host_are_announced(process):
    async def news(browser):
        return [it.text for it in (await browser.page(code)).soup.select("#heading mark")]

    code, ann, bo = await gather(process, deal=True)
    assert await news(ann) == await news(bo) == []
    await (cy := process.browser()).join(code, "Cy")
    assert (await news(ann), await news(cy)) == (["Cy is watching"], [])
    await ask(ann, code, "host", target=2)
    assert await news(bo) == ["You are host", "1 watching"]


async def test_the_home_page_leads_back_to_your_table_until_you_leave(process, clock):
    async def ways_back(browser):
        links = (await browser.get("/")).soup.select("a")
        return [it["href"] for it in links if "Back to your table" in it.get_text()]

    code, ann, bo = await gather(process, deal=True, private=1)
    await clock.advance(40)
    assert (await ways_back(ann), await ways_back(process.browser())) == ([f"/t/{code}"], [])
    await ask(bo, code, "leave")
    assert await ways_back(bo) == []


async def test_the_lobby_follows_public_tables_only(process, clock):
    async def listed():
        return (await process.browser().get("/lobby")).words

    await gather(process, 1, private=1, title="Hidden")
    await gather(process, 1, password="pw", title="Hidden")
    code, ann = await gather(process, 1, title="Friday", mode="flip")
    assert await listed() == "Friday Flip · No timer · 1 of 10 seats Join"
    await ask(ann, code, "bots")
    await ask(ann, code, "start")
    assert await listed() == "Friday Flip · No timer · 2 of 10 seats Watch"
    assert "Friday" in (await process.browser().get("/")).words
    await clock.advance(34)
    assert "No public table" in await listed()
    await ann.page(code)
    assert "Friday" in await listed()
