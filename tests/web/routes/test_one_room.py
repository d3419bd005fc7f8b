"""A shared screen, watching, seats and partners, through their routes."""

import pytest

from tests.support.accounts import account, sign_in
from tests.support.browser import HTMX
from tests.support.screens import texts
from tests.support.tables import SPARE, ask, gather, problem, typed


async def with_a_screen(process, people=2, **fields):
    tv, phones = process.browser(), [process.browser() for _ in range(people)]
    code = await tv.host(role="screen", turn_seconds=0, **fields)
    for phone, name in zip(phones, ("Ann", "Bo", "Cy", "Di"), strict=False):
        await phone.join(code, name, password=fields.get("password", ""))
    return code, tv, *phones


async def is_screen(browser, code):
    return "shared-screen" in (await browser.page(code)).soup.body["class"]


async def seated(process, code):
    return [it.name for it in (await process.table(code)).seated]


async def test_the_home_page_opens_a_table_from_the_tv_and_the_first_phone_is_host(process):
    tv = process.browser()
    (form,) = [it for it in (await tv.get("/")).buttons("/tables") if "role" in it]
    code = (await tv.post("/tables", **form)).code
    page = await tv.page(code)
    assert texts(page.soup, ".code, #status") == ["The first to join is the host", code]
    assert (await tv.get(page.soup.select_one("#invite img")["src"])).status == 200
    assert not (await tv.get("/")).soup.select("[name=turn_seconds] [value='0'][selected]")

    ann = process.browser()
    async with tv.stream(code) as stream:
        await stream.frame()
        await ann.join(code, "Ann")
        assert texts((await stream.frame()).soup, "#roster .host b") == ["Ann"]
    await ask(ann, code, "bots")
    await ask(ann, code, "start")
    page = await tv.page(code)
    assert (len(page.soup.select(".seat")), page.hand(), page.buttons()) == (2, [], [])
    assert len(page.soup.select("[data-card]")) == 1


async def test_a_screen_follows_the_table_on_another_process_and_after_a_restart(process, start):
    code, tv, ann, _ = await with_a_screen(process)
    other = await start()
    await ask(ann.on(other), code, "start")
    await process.stop()
    frame = await tv.on(other).get(f"/t/{code}/poll")
    assert sorted(texts(frame.soup, ".ring .seat b")) == ["Ann", "Bo"]


async def test_a_table_sleeps_while_its_screen_is_connected(process, clock):
    code, tv, _, _ = await with_a_screen(process)
    async with tv.stream(code) as stream:
        await stream.frame()
        await clock.advance(40)
        await tv.page(code)
        assert (await process.table(code)).asleep
    assert code not in (await tv.get("/lobby")).text


async def test_a_password_guards_the_table_against_a_screen_too(process):
    code, _ = await gather(process, 1, password="sesame")
    tv = process.browser()
    for password in ("", "wrong"):
        assert (await tv.post("/join", code=code, role="screen", password=password)).status == 403
        assert (await tv.get(f"/t/{code}/poll")).status == 403
    await tv.join(code, role=" Screen ", password="sesame")
    assert await is_screen(tv, code)
    assert "sesame" not in (await tv.page(code)).text


async def test_a_screen_that_the_host_removes_loses_its_stream_but_may_still_play(process):
    code, tv, ann, _ = await with_a_screen(process)
    (button,) = (await ann.page(code)).soup.select("#screens button")
    async with tv.stream(code) as stream:
        await stream.frame()
        await ask(ann, code, "kick", target=button["value"])
        assert (await stream.news())["event"] == "gone"
    for _ in ("as a stranger", "as a player"):
        assert not await is_screen(tv, code)
        reply = await tv.post("/join", code=code, role="screen")
        assert (reply.status, "removed you" in reply.words) == (403, True)
        await tv.join(code)


async def test_a_player_who_was_removed_cannot_come_back_as_a_screen(process):
    code, ann, bo = await gather(process)
    await ask(ann, code, "kick", target=2)
    assert (await bo.post("/join", code=code, role="screen")).status == 403


async def test_one_account_can_be_the_screen_on_a_laptop_and_a_player_on_a_phone(process):
    laptop, phone = await account(process), process.browser()
    await sign_in(phone)
    code = await phone.host()
    await laptop.join(code, role="screen")
    assert (await is_screen(laptop, code), await is_screen(phone, code)) == (True, False)
    assert (await laptop.post(f"/t/{code}/leave")).status == 303
    assert (await seated(process, code), (await process.table(code)).screens) == (["Alice"], ())


async def test_the_laptop_that_opened_a_table_can_become_its_screen_and_a_player_again(process):
    code, laptop = await gather(process, 1)
    (form,) = (await laptop.get(f"/t/{code}/one-room")).buttons("/join")
    await laptop.post("/join", **form)
    assert (await is_screen(laptop, code), await seated(process, code)) == (True, [])
    (form,) = (await laptop.page(code)).buttons("/join")
    await laptop.post("/join", **form)
    assert (await is_screen(laptop, code), await seated(process, code)) == (False, ["Ann"])


async def test_the_page_for_one_room_lets_the_host_help_a_child(process):
    code, _, ann, bo = await with_a_screen(process)
    await ask(ann, code, "bots")
    path = f"/t/{code}/one-room"
    for_bo, _for_ann = (await ann.get(path)).buttons("/help")
    await ann.post(f"/t/{code}/help", **for_bo)
    assert [it.name for it in (await process.table(code)).members if it.helped] == ["Bo"]
    assert "Stop helping" in (await ann.get(path)).words
    page = await bo.get(path)
    assert (page.buttons("/help"), "The host can give a child" in page.words) == ([], True)


async def test_a_slip_in_setting_up_a_screen_leaves_no_button_that_would_seat_it(process):
    code, _ = await gather(process, 1, password="sesame")
    for typed_code, status in (("NOSUCH1", 404), (code, 403)):
        reply = await process.browser().post("/join", code=typed_code, role="screen")
        assert (reply.status, typed(reply, "/join")["code"]) == (status, typed_code)
        assert [it["role"] for it in reply.buttons("/join")] == ["screen"]


async def test_a_player_with_cards_who_asks_to_be_the_screen_is_told_to_wait(process):
    code, ann, _ = await gather(process, deal=True)
    reply = await ann.post("/join", code=code, role="screen")
    assert (reply.status, "Back to the table" in reply.words) == (409, True)
    assert problem(reply) == "That has to wait until this round is over."


async def test_a_screen_finds_its_way_back_and_is_offered_a_new_table_when_its_own_closes(process):
    code, tv, ann = await with_a_screen(process, 1)
    await tv.page(code)
    for path in ("/", "/tv"):
        assert (await tv.get(path)).soup.select_one(".resume")["href"] == f"/t/{code}"
    await ann.post(f"/t/{code}/leave")
    closed = await tv.page(code)
    assert (closed.status, texts(closed.soup, "[autofocus]")) == (410, ["Open a table"])
    assert not (await tv.get("/")).soup.select(".resume")


async def test_an_unknown_role_is_refused_and_opens_nothing(process):
    code, _ = await gather(process, 1)
    for path in ("/join", "/tables"):
        reply = await process.browser().post(
            path, role="referee", code=code if path == "/join" else ""
        )
        assert (reply.status, "to watch or to be a shared screen" in problem(reply)) == (400, True)


async def test_watching_by_choice_and_coming_in_use_the_pages_own_buttons(process):
    code, ann, _ = await gather(process)
    cy = process.browser()
    await cy.join(code, "Cy", role="watch")
    await ask(ann, code, "start")
    assert await seated(process, code) == ["Ann", "Bo"]
    assert {it["on"] for it in (await cy.page(code)).buttons("/sit-out")} == {"0"}
    assert (await cy.post(f"/t/{code}/sit-out", on=0)).status == 303
    await process.arrange(code, ["red-1", SPARE])
    await ann.act(code, action="play", card="red-1")
    await ann.join(code, role="watch")
    await ask(ann, code, "rematch")
    assert await seated(process, code) == ["Bo", "Cy"]


async def test_seats_are_moved_with_plain_forms_on_a_page_that_stays(process):
    code, ann, *_ = await gather(process, 3)
    page = await ann.get(f"/t/{code}/seats")
    first_up = page.buttons("/seats")[0]
    reply = await ann.post(f"/t/{code}/seats", **first_up)
    assert reply.headers["Location"] == f"/t/{code}/seats"
    assert await seated(process, code) == ["Bo", "Cy", "Ann"]
    assert (await ann.post(f"/t/{code}/seats", shuffle=1)).code == code
    assert await seated(process, code) != ["Bo", "Cy", "Ann"]


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({}, 400, "Choose a player."),
        ({"target": 1}, 400, "Choose a place for that player."),
        ({"target": 1, "place": "first"}, 400, "Choose a place for that player."),
        ({"target": 1, "place": 3}, 400, "Choose a place from 1 to 2."),
        ({"target": 9, "place": 1}, 409, "That player is no longer at this table."),
    ],
)
async def test_a_bad_move_of_a_seat_says_why(process, fields, status, reason):
    code, ann, _ = await gather(process)
    for headers in ({}, HTMX):
        reply = await ann.post(f"/t/{code}/seats", headers, **fields)
        assert (reply.status, reason in reply.words) == (status, True)


async def test_the_hand_only_view_is_one_players_own_and_lasts(process):
    code, _, ann, bo = await with_a_screen(process)
    await ask(bo, code, "hand-only", **(await bo.page(code)).buttons("/hand-only")[0])
    await ask(ann, code, "start")
    assert [bool((await it.page(code)).soup.select(".hand-only")) for it in (ann, bo)] == [
        False,
        True,
    ]
    await ask(bo, code, "hand-only", on=0)
    assert not (await bo.page(code)).soup.select(".hand-only")


async def test_the_home_page_offers_a_bot_for_a_partner_and_another_bot_at_an_odd_table(process):
    sam = process.browser()
    button = (await sam.get("/")).soup.select_one(".partners button[form=quick]")
    wish = {button["name"]: button["value"], "name": "Sam", "mode": "flip"}
    refused = await sam.post("/quick", **wish, bots=4)
    assert (refused.status, problem(refused)) == (
        400,
        "Partners takes 3, 5, 7 or 9 bots. Add a bot.",
    )
    assert typed(refused, "/quick")["name"] == "Sam"
    code = (await sam.post("/quick", **refused.buttons("/quick")[0])).code
    state = (await process.table(code)).round
    assert (state.rules.partners, len(state.position.hands), bool(state.rules.deck.dark)) == (
        True,
        6,
        True,
    )


async def test_records_and_the_replay_credit_both_partners_and_rank_nobody(process):
    ann, *others = people = [await account(process, it) for it in ("Ann", "Bob", "Cyd", "Dee")]
    code = await ann.host(rule="open_partners", turn_seconds=0)
    for it in others:
        await it.join(code)
    await ask(ann, code, "start")
    await process.arrange(code, ["red-1", "blue-2", "wild", "blue-3"], rules=["open_partners"])
    await ann.act(code, action="play", card="red-1")

    profiles = [(await it.get("/profile")).soup for it in people]
    assert [texts(it, ".rounds p > b") for it in profiles] == [["Won +5"], ["Lost"]] * 2
    assert texts(profiles[2], ".opponents li") == ["With", "Ann", "Against", "Bob", "Dee"]
    assert "Cyd" not in (await ann.get("/leaderboard")).words
    last = (await ann.get(f"/r/{(await process.table(code)).round_id}?step=1")).soup
    assert texts(last, ".seat .team") == ["A", "B", "A", "B"]
    assert "Ann and Cyd win" in texts(last, "#log")[0].replace("\u2068", "").replace("\u2069", "")


async def test_partners_is_switched_from_the_seats_and_outlasts_a_preset(process):
    code, ann, _ = await gather(process, rule=["stacking", "jump_in"])

    async def rules_after(**fields):
        await ask(ann, code, "settings", **fields)
        return (await process.table(code)).options.house_rules

    async def switch():
        form = (await ann.get(f"/t/{code}/seats")).soup.select_one("#pair-up")
        return await rules_after(rule=[it["value"] for it in form.select('[name="rule"]')])

    assert await switch() == ("stacking", "jump_in", "partners")
    family = ("stacking", "no_action_finish")
    assert await rules_after(preset="family", rule=["jump_in", "partners"]) == (*family, "partners")
    assert await switch() == family
