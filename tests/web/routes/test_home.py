"""The home page: its ways in, the set-up that it remembers, and its faces."""

import pytest
from sqlalchemy import select, update

from tests.support.accounts import account
from uno.storage import schema

USUAL = {
    "/quick": {"mode": "normal", "bots": "3", "level": "normal", "pace": "normal"},
    "/tables": {"mode": "normal", "preset": "by_the_book", "turn_seconds": "30", "pace": "normal"},
}
BOTS = {"mode": "flip", "bots": "5", "level": "hard", "pace": "fast"}
FRIENDS = {"mode": "no_mercy", "preset": "cut_throat", "turn_seconds": "0", "pace": "relaxed"}


def chosen(reply):
    """What each form with choices would post, untouched."""
    return {
        path: {
            it.get("name") or it.parent["name"]: it["value"]
            for it in reply.soup.select(f'[action="{path}"] :is([type=radio][checked], [selected])')
        }
        for path in USUAL
    }


def faces(reply, within="main"):
    return [it["data-avatar"] for it in reply.soup.select(f"{within} [data-avatar]")]


async def test_the_ways_in_are_named_alike_and_start_from_the_usual_set_up(process):
    home = await process.browser().get("/")
    names = [it.text for it in home.soup.select("#now-title, .way:not(.now) h2")]
    assert names == ["Play now", "Play with friends", "Join with a code", "Play against bots"]
    assert chosen(home) == USUAL


async def test_each_way_keeps_its_own_last_set_up_on_any_process(process, start):
    sam = process.browser()
    await sam.quick(**BOTS)
    assert chosen(await sam.get("/")) == USUAL | {"/quick": BOTS}
    await sam.host(**FRIENDS)
    assert chosen(await sam.on(await start()).get("/")) == {"/quick": BOTS, "/tables": FRIENDS}
    await sam.quick(**USUAL["/quick"])
    assert chosen(await sam.get("/")) == USUAL | {"/tables": FRIENDS}
    assert chosen(await process.browser().get("/")) == USUAL


async def test_the_forms_as_remembered_open_the_tables_that_they_show(process):
    sam = process.browser()
    await sam.quick(**BOTS), await sam.host(**FRIENDS)
    forms = chosen(await sam.get("/"))
    bots, friends = [await process.table((await sam.post(it, **forms[it])).code) for it in forms]
    assert (bots.options.mode, len(bots.members), bots.options.pace) == ("flip", 6, "fast")
    assert (friends.options.turn_seconds, friends.options.pace) == (0, "relaxed")


async def test_a_deal_from_the_rules_changes_only_the_game_that_is_remembered(process):
    sam = process.browser()
    await sam.quick(**BOTS)
    (button,) = (await sam.get("/rules?mode=no_mercy")).buttons("/quick")
    assert (await sam.post("/quick", **button)).status == 303
    assert chosen(await sam.get("/"))["/quick"] == BOTS | {"mode": "no_mercy"}


async def test_a_refused_set_up_is_shown_again_but_not_remembered(process):
    sam = process.browser()
    refused = await sam.post("/quick", name="x" * 99, **BOTS)
    assert (refused.status, chosen(refused)["/quick"]) == (400, BOTS)
    assert (await sam.post("/tables", **FRIENDS | {"pace": "frantic"})).status == 400
    assert chosen(await sam.get("/")) == USUAL


async def test_both_answers_to_a_double_tap_carry_the_set_up(process):
    sam = process.browser()
    fields = (await sam.get("/")).form("/quick", **BOTS)
    first = await sam.post("/quick", **fields)
    sam.client.delete_cookie("localhost", "setup")
    assert chosen(await sam.get("/")) == USUAL
    assert (await sam.post("/quick", **fields)).code == first.code
    assert chosen(await sam.get("/"))["/quick"] == BOTS


async def test_the_cookie_follows_the_sessions_and_is_hidden_from_script(start):
    sam = (await start(secure_cookies=True)).browser()
    reply = await sam.open("/quick", "POST", form={"bots": "5"}, scheme="https")
    session, setup = reply.headers.getlist("Set-Cookie")
    assert session.startswith("uno=")
    assert {"setup=quick.bots=5", "HttpOnly", "Secure", "SameSite=Lax"} <= {*setup.split("; ")}


@pytest.mark.parametrize(
    "nonsense",
    ["", "=&&==", "quick.bots=10", "quick.level=random", "create.mode=<b>", "%ff" * 900, "quick"],
)
async def test_nonsense_in_the_cookie_is_ignored_and_the_rest_is_kept(process, nonsense):
    sam = process.browser()
    sam.client.set_cookie("localhost", "setup", f"{nonsense}&quick.pace=fast")
    assert chosen(await sam.get("/")) == USUAL | {"/quick": USUAL["/quick"] | {"pace": "fast"}}


async def test_a_players_face_is_by_their_name_and_no_link_leads_out_of_the_form(process):
    guest, ann = process.browser(), await account(process, "Ann")
    assert faces(await guest.get("/")) == []
    for person in (guest, ann):
        await person.post("/avatar", avatar="owl")
        home = await person.get("/")
        assert faces(home, "form.quick") == ["owl"]
        assert not home.soup.select("form a")
    assert [faces(await it.get("/rules"), ".site-bar") for it in (guest, ann)] == [[], ["owl"]]


async def test_the_page_fetches_three_faces_at_most_and_the_list_then_brings_the_rest(process):
    worn = ["fox", "ghost", "owl", "pig", "yak"]
    for face in worn:
        host = process.browser()
        await host.post("/avatar", avatar=face)
        await host.host()
    assert len(faces(await process.browser().get("/"))) == 3
    assert len(faces(await host.get("/"), ".listings")) == 2
    assert sorted(faces(await host.get("/lobby"), ".listings")) == worn


async def test_a_table_listed_before_there_were_faces_is_still_listed(process):
    await process.browser().host(name="Ann")
    ((stored,),) = await process.database.rows(select(schema.tables.c.listing))
    faceless = stored.rpartition(",")[0] + "]"
    await process.database.execute(update(schema.tables).values(listing=faceless))
    listed = await process.browser().get("/lobby")
    assert ("Ann" in listed.words, faces(listed, "ul")) == (True, [])
