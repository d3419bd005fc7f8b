"""What an organiser can do, and that it reaches the tables through any fault."""

from random import Random

import pytest
from sqlalchemy import update

from tests.support.browser import HTMX
from tests.support.parents import Event, Group, location, standings, win
from tests.support.tables import problem, status, typed
from uno.storage import repairs, schema
from uno.storage import tables as stored
from uno.storage.pruning import DAY, prune
from uno.storage.tournaments import changing
from uno.table.model import Step
from uno.tournaments.commands import Hold


async def test_the_defaults_and_how_long_it_will_take(process):
    sam = process.browser()
    path = location(await sam.post("/tournaments", name="Sam", title="Cup", mode="flip"))
    page = await sam.get(path)
    assert "Flip 3 heats \u00d7 8 min" in page.words
    assert ("at most 33 minutes" in page.words, standings(page)) == (True, [])
    assert "at most 11 minutes" in (await sam.get("/tournaments/length?heats=1&minutes=5")).words
    await sam.post(f"{path}/settings", heats=2, rule="stacking")
    assert "Flip 2 heats \u00d7 8 min 30 s turns Stacking" in (await sam.get(path)).words


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rule": "partners"}, "partners"),
        ({"heats": "0"}, "1 to 10"),
        ({"minutes": "x"}, "1 to 60"),
    ],
)
async def test_bad_terms_are_refused_and_the_form_is_kept(process, fields, reason):
    reply = await process.browser().post("/tournaments", title="Cup", **fields)
    assert (reply.status, typed(reply, "/tournaments")["title"]) == (400, "Cup")
    assert reason in problem(reply)


async def test_only_the_organiser_runs_it(process):
    event = await Event.open(process)
    for someone in (event["Bo"], process.browser()):
        for deed in ("start", "next", "pause", "resume", "remove", "end", "settings"):
            assert (await someone.post(f"{event.path}/{deed}", target=2)).status == 403
    assert (await event.organiser.post(f"{event.path}/start", HTMX)).status == 204
    assert (await event.organiser.post(f"{event.path}/next")).status == 409


async def test_a_pause_stops_every_table_and_its_clock(process, clock):
    event = await (await Event.open(process, 6, minutes=1)).order("start")
    await event.order("pause")
    await clock.advance(120, beat=4)
    codes = {name: await event.table_of(name) for name in event.people}
    assert {await status(event[name], code) for name, code in codes.items()} == {"paused"}
    assert (await event["Bo"].post(f"/t/{codes['Bo']}/resume", HTMX)).status == 403
    await event.order("resume")
    assert {await status(event[name], code) for name, code in codes.items()} == {"playing"}


async def test_orders_that_a_dead_process_never_gave_are_given_by_another(process, clock):
    event = await (await Event.open(process)).order("start")
    tournament = await process.service.tournaments.find(event.path.removeprefix("/e/"))
    pause = Hold(tournament.organiser, on=True)
    await changing.change(process.database, tournament.id, pause, Step(clock.now(), Random(0)))
    code = await event.table_of("Bo")
    assert await status(event["Bo"], code) == "playing"
    await clock.advance(4)
    assert await status(event["Bo"], code) == "paused"


async def test_removing_someone_takes_them_from_their_table(process):
    event = await (await Event.open(process)).order("start")
    code = await event.table_of("Cy")
    asked = await event.organiser.get(f"{event.path}/remove?target=2")
    await event.order("remove", **asked.form("/remove"))
    assert location(await event["Cy"].page(code)) == event.path
    assert "removed you" in (await event["Cy"].get(event.path)).words
    assert (await event["Cy"].post(f"{event.path}/join")).status == 403
    assert "Cy" not in (await event.organiser.get(event.path)).words


async def test_ending_it_sends_everyone_back(process):
    event = await (await Event.open(process)).order("start")
    code = await event.table_of("Bo")
    await event.order("end")
    assert location(await event["Bo"].page(code)) == event.path
    assert (await event.status(), await event.table_of("Bo")) == ("over", None)
    assert (await process.browser().post(f"{event.path}/join")).status == 409


async def test_it_goes_on_past_a_table_that_the_operator_closed_unread(process, clock):
    event = await (await Event.open(process)).order("start")
    code = await event.table_of("Bo")
    head, step = await stored.head(process.database, code), Step(clock.now(), Random(0))
    await repairs.close_unread(process.database, head, code, step)
    await clock.advance(82)
    assert await event.table_of("Bo") not in (None, code)


async def test_one_that_cannot_be_read_is_left_alone(start):
    event = await Event.open(await start())
    process = await start()
    await process.database.execute(update(schema.tournaments).values(format=99))
    before = await process.database.rows(schema.tournaments.select())
    organiser = event.organiser.on(process)
    assert (await organiser.post(f"{event.path}/start")).status == 503
    assert (await organiser.get("/")).status == 200
    assert await process.database.rows(schema.tournaments.select()) == before


async def test_how_many_can_be_open_and_how_long_they_are_kept(process, clock):
    played = await (await Event.open(process)).order("start")
    await played.order("end")
    unplayed = [await Event.open(process, 0, played.organiser) for _ in range(10)]
    assert "End one first" in problem(await played.organiser.post("/tournaments"))
    for days, expected in ((29, [200, 200]), (31, [200, 404]), (401, [404, 404])):
        await prune(process.database, clock.now() + days * DAY)
        assert [
            (await process.browser().get(it.path)).status for it in (played, unplayed[0])
        ] == expected
    assert await process.database.rows(schema.tournament_players.select()) == []


async def test_a_club_holds_one_behind_its_password_and_counts_its_rounds(process):
    group, stranger = await Group.found(process, password="pizza"), process.browser()
    assert (await stranger.post("/tournaments", club="thursday")).status == 403
    event = await Event.open(process, 4, group["Ann"], "pizza", club="Thursday")
    assert (await group["Ann"].get(group.path)).soup.select(f'a[href="{event.path}"]')
    await event.order("start")
    code = await event.table_of("Bo")
    for path in (
        event.path,
        f"{event.path}?screen=1",
        f"{event.path}/now",
        f"{event.path}/results.csv",
    ):
        assert "Bo" not in (await stranger.get(path)).words.split()
    assert (await stranger.post(f"{event.path}/join", password="wrong")).status == 403
    assert (await stranger.post("/join", code=code, role="watch")).status == 403
    await win(process, code, event["Bo"], "Bo")
    assert (await group.standings())[0] == ("Bo", 9, 1)
    assert len(await group.standings("?period=evening")) == 4


async def test_the_founder_outranks_a_clubs_organiser_and_deleting_the_club_takes_it_along(process):
    group = await Group.found(process)
    await group.sit("Jo")
    event = await Event.open(process, 4, group["Jo"], club="thursday", name="")
    await group["Ann"].post(f"{group.path}/remove", target=await group.member("Jo"))
    assert (await group["Jo"].post(f"{event.path}/start")).status == 403
    assert location(await group["Ann"].post(f"{event.path}/start")) == event.path
    code = await event.table_of("Bo")
    await group["Ann"].post(f"{group.path}/delete")
    assert (await stored.head(process.database, code)).closed
    assert (await event["Bo"].get(event.path)).status == 404
