"""Founding a club, and what only its founder can do."""

import pytest

from tests.support.accounts import account, sign_in, sign_up
from tests.support.parents import FOUNDERS_DEEDS, Event, Group, location, standings, win
from tests.support.tables import ask, problem, typed
from uno.clubs.model import Belonging
from uno.engine.refusal import NotNowError
from uno.storage.clubs import members, rows


async def test_it_takes_an_account(process):
    guest = process.browser()
    await guest.quick()
    for someone in (guest, process.browser()):
        assert (await someone.post("/clubs", title="Thursday", address="thursday")).status == 403
    assert (await guest.get("/c/thursday")).status == 404


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"address": " THURS-day "}, 409, "Another club"),
        ({"address": "ab"}, 400, "3 to 40"),
        ({"title": " "}, 400, "a title"),
        ({"turn_seconds": 7}, 400, "turn timer"),
    ],
)
async def test_a_refusal_keeps_the_form(process, fields, status, reason):
    group = await Group.found(process)
    sent = {"title": "Friday", "address": "friday", "password": "pizza"} | fields
    reply = await group["Ann"].post("/clubs", **sent)
    assert (reply.status, reason in problem(reply)) == (status, True)
    assert typed(reply, "/clubs")["address"] == sent["address"]


async def test_an_account_runs_at_most_ten(process):
    ann = await account(process)
    replies = [await ann.post("/clubs", title=f"Club {it}") for it in range(11)]
    assert location(replies[9]) == "/c/club-9"
    assert "at most 10" in problem(replies[10])
    assert (await ann.get("/c/club-10")).status == 404


async def test_nobody_else_can_manage_it(process):
    group = await Group.found(process)
    await group.sit("Bo")
    for someone in (group["Bo"], await account(process, "Other"), process.browser()):
        for deed in FOUNDERS_DEEDS:
            assert (await someone.post(f"{group.path}/{deed}")).status == 403
        assert (await someone.get(f"{group.path}/settings")).status == 403


async def test_new_settings_reach_the_table_between_rounds(process):
    group = await Group.found(process, rule="stacking", password="pizza")
    code = await group.sit("Ann", "Bo")
    await group["Ann"].post(f"{group.path}/settings", mode="flip", remove_password=1)
    options = (await process.table(code)).options
    assert (options.mode, options.house_rules, options.title) == ("flip", ("stacking",), "Thursday")
    assert standings(await process.browser().get(group.path))
    await ask(group["Ann"], code, "start")
    await group["Ann"].post(f"{group.path}/settings", mode="normal")
    assert (await process.table(code)).options.mode == "flip"
    await group["Bo"].post(f"/t/{code}/leave")
    table = await process.table(code)
    assert (table.result.mode, table.options.mode) == ("flip", "normal")


async def test_a_removed_member_loses_their_seat_and_stays_out_until_let_back_in(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo", "Cy")
    await group.round("Bo")
    await ask(group["Ann"], code, "start")
    target = await group.member("Bo")
    await group["Ann"].post(f"{group.path}/remove", target=target)
    assert [it.name for it in (await process.table(code)).members] == ["Ann", "Cy"]
    assert [name for name, *_ in await group.standings()] == ["Ann", "Cy"]
    await account(process, "Boris")
    await sign_in(group["Bo"], "Boris")
    assert (await group["Bo"].post(f"{group.path}/play")).status == 403
    assert (await group["Bo"].post("/join", code=code)).status == 403

    await group["Ann"].post(f"{group.path}/readmit", target=target)
    assert (await group["Bo"].post(f"{group.path}/play")).code == code
    assert (await group.standings())[0] == ("Boris", 5, 1)
    own = await group.member("Ann")
    assert (await group["Ann"].post(f"{group.path}/remove", target=own)).status == 400


async def test_nobody_is_let_back_into_a_full_club(process, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    group = await Group.found(process)
    await group.sit("Bo")
    group.people["Cyd"] = await account(process, "Cyd")
    target = await group.member("Bo")
    await group["Ann"].post(f"{group.path}/remove", target=target)
    await group.sit("Cyd")
    assert "is full" in problem(await group["Ann"].post(f"{group.path}/readmit", target=target))
    assert [name for name, *_ in await group.standings()] == ["Ann", "Cyd"]


async def test_a_request_that_read_a_member_before_their_removal_does_not_undo_it(process):
    group, database = await Group.found(process), process.database
    await group.sit("Bo", "Cy")
    club = await rows.at_address(database, "thursday")
    _, bo, cy = await members.everyone(database, club.id)
    await group["Ann"].post(f"{group.path}/remove", target=bo.id)

    await members.set_belonging(database, club.id, bo, Belonging.LEFT)
    with pytest.raises(NotNowError):
        await members.join_names(database, club.id, cy, bo, process.clock.now())
    assert (await group["Bo"].post(f"{group.path}/play")).status == 403


async def test_two_names_become_one_person(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await group.round("Bo")
    await group.sit("Bobby")
    await group.round("Bobby")
    await group["Bo"].post(f"/t/{code}/leave")
    await group.round("Bobby")
    names = {"target": await group.member("Bobby"), "into": await group.member("Bo")}
    asked = await group["Ann"].get(
        f"{group.path}/merge?target={names['target']}&into={names['into']}"
    )
    assert "same person as" in asked.words
    await group["Ann"].post(f"{group.path}/merge", **asked.form("/merge"))
    assert await group.standings() == [("Bo", 9, 3), ("Ann", 0, 0)]
    assert (await group["Ann"].post(f"{group.path}/merge", **names)).status == 409

    await ask(group["Ann"], code, "start")
    await win(process, code, group["Bobby"], "Bobby")
    assert await group.standings() == [("Bo", 11, 4), ("Ann", 0, 0)]


async def test_it_is_handed_on_only_to_an_account(process):
    group = await Group.found(process)
    await group.sit("Bo")
    target = await group.member("Bo")
    assert "an account" in problem(await group["Ann"].post(f"{group.path}/founder", target=target))
    assert (await group["Ann"].post(f"{group.path}/leave")).status == 409
    await sign_up(group["Bo"], "Boris")
    await group["Ann"].post(f"{group.path}/founder", target=target)
    assert [(await group[it].get(f"{group.path}/settings")).status for it in ("Ann", "Bo")] == [
        403,
        200,
    ]


async def test_deleting_it_frees_the_address_and_leaves_nothing_to_the_next_club(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await group.round("Bo")
    await group["Ann"].post(f"{group.path}/delete")
    assert (await group["Bo"].get(group.path)).status == 404
    other = await account(process, "Other")
    await other.post("/clubs", title="Thursday")
    assert standings(await other.get(f"{group.path}?period=all")) == [("Other", 0, 0)]
    assert (await other.post(f"{group.path}/play")).code != code


async def test_a_link_typed_all_in_capitals_leads_to_its_page(process):
    club, event = await Group.found(process), await Event.open(process, entrants=0)
    for path in (club.path, event.path, f"/t/{await club.sit('Ann')}"):
        led_to = location(await club["Ann"].get(path.upper()))
        assert led_to == path.lower()
        assert (await club["Ann"].get(led_to)).status in (200, 303)
    odd = await club["Ann"].get("/C/CAF%C3%89%0D%0A%3F")
    assert location(odd) == "/c/caf%C3%A9%0D%0A%3F"
    assert (await club["Ann"].get("/X/THURSDAY")).status == 404
