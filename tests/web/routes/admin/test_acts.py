"""What an operator can do from the page, and how each act is logged."""

import logging

from sqlalchemy import select

from tests.support.accounts import account, sign_in
from tests.support.operators import do, operator, player_at, store_report
from tests.support.parents import Event, Group
from tests.support.screens import texts
from tests.support.tables import ask, gather, problem
from uno.storage import schema
from uno.storage.moderation.words import all_words
from uno.storage.people import accounts


async def logged(process):
    """Apart from the grant with which each test begins."""
    log = schema.operator_log
    query = select(*log.c["operator", "deed", "subject", "detail"]).order_by(log.c.id)
    return [tuple(it) for it in await process.database.rows(query)][1:]


async def test_closing_a_table_asks_first_then_ends_its_streams_and_is_logged(process, caplog):
    caplog.set_level(logging.INFO, "uno")
    olga = await operator(process)
    code, ann, _ = await gather(process, deal=True)
    link = (await olga.get("/admin/tables")).soup.select_one('a[href*="close-table"]')["href"]
    question = await olga.get(link)
    async with ann.stream(code) as stream:
        await stream.frame()
        reply = await do(olga, "close-table", **question.form("/close-table"))
        assert (await stream.news())["event"] == "gone"
    assert reply.headers["Location"] == "/admin/tables?done=close-table"
    assert texts((await olga.get(reply.headers["Location"])).soup, "#done") == ["Table closed"]
    assert await logged(process) == [("Olga", "close-table", code, "")]
    said = [(it.operator, it.deed) for it in caplog.records if it.message == "an operator acted"]
    assert sorted(said) == [("(command)", "grant-operator"), ("Olga", "close-table")]
    assert (await olga.post("/admin/close-table", code=code)).status == 404


async def test_a_new_title_and_a_guests_new_name_reach_the_table_and_the_list(process):
    olga = await operator(process)
    code, ann, bo = await gather(process, title="Rude")
    other = await ann.host(name="Ann")
    await ask(ann, code, "chat", phrase=0)
    player = await player_at(process, code, "Ann")
    await do(olga, "rename-table", code=code, title="Friday")
    await do(olga, "rename-player", player=player, name="Kind Fox")
    for reply in (await bo.page(code), await process.browser().get("/")):
        assert [it in reply.words for it in ("Rude", "Ann", "Friday", "Kind Fox")] == [0, 0, 1, 1]
    assert await player_at(process, other, "Kind Fox") == player
    assert await logged(process) == [
        ("Olga", "rename-table", f"Rude ({code})", "Friday"),
        ("Olga", "rename-guest", f"Ann ({player})", "Kind Fox"),
    ]


async def test_a_guests_new_name_reaches_their_club_and_their_tournament(process):
    olga = await operator(process)
    group = await Group.found(process)
    await group.sit("Rude")
    event = await Event.open(process)
    await group["Rude"].post(f"{event.path}/join", name="Rude")
    (guest,) = await process.database.rows(select(schema.players).filter_by(name="Rude"))
    await do(olga, "rename-player", player=guest.id, name="Kind")
    assert "Kind" in [it.name for it in await process.database.rows(select(schema.clubmates))]
    words = (await olga.get(event.path)).words
    assert ("Kind" in words, "Rude" in words) == (True, False)


async def test_a_renamed_account_signs_in_with_its_new_name_and_is_told(start, clock):
    one, two = await start(), await start()
    olga, rude = await operator(one), await account(two, "Rude")
    player = (await accounts.named(one.database, "Rude"))[0].player.id
    assert "signs in with" in (await olga.get(f"/admin/rename-player?player={player}")).words
    for name, status in (("OLGA", 409), ("two words", 400), ("", 400)):
        reply = await olga.post("/admin/rename-player", player=player, name=name)
        assert (reply.status, reply.soup.select_one("[name=name]")["value"]) == (status, name)
    await do(olga, "rename-player", player=player, name="Kind")
    await clock.advance(2)

    refused = await sign_in(two.browser(), "rude")
    assert refused.status == 403
    for reply in (refused, await rude.get("/")):
        assert "Sign in as Kind" in reply.soup.select_one("#renamed").text
    assert not (await olga.get("/")).soup.select("#renamed")
    assert (await sign_in(two.browser(), "kind")).status == 303
    assert "Kind" in (await olga.get(f"/players/{player}")).soup.h1.text
    assert await logged(one) == [("Olga", "rename-account", f"Rude ({player})", "Kind")]


async def test_a_ban_takes_a_player_from_tables_and_tournaments_until_it_is_lifted(start):
    one, two = await start(), await start()
    olga = await operator(one)
    code, _, bo, _ = await gather(two, 3, deal=True)
    event = await Event.open(two)
    await bo.post(f"{event.path}/join", name="Bo")
    player = await player_at(two, code, "Bo")
    tournament = event.path.removeprefix("/e/")
    assert (await two.service.tournaments.find(tournament)).is_in(player)

    await do(olga, "ban", player=player, reason="Insults", hours=24)
    assert [it.name for it in (await two.table(code)).people] == ["Ann", "Cy"]
    assert not (await two.service.tournaments.find(tournament)).is_in(player)
    bans = await olga.get("/admin/bans")
    assert texts(bans.soup, "#bans q") == ["Insults"]
    await do(olga, "unban", **bans.form("/unban"))
    assert "Nobody is banned" in (await olga.get("/admin/bans")).words
    assert await logged(one) == [
        ("Olga", "ban", f"Bo ({player})", "Insults (24 h)"),
        ("Olga", "unban", f"Bo ({player})", ""),
    ]


async def test_reports_are_closed_and_words_are_added_and_removed(process):
    olga = await operator(process)
    code, *_ = await gather(process)
    await store_report(process, code, "Bo", ["Hm"])
    await do(olga, "close-report", **(await olga.get("/admin/reports")).form("/close-report"))
    assert "No report is waiting" in (await olga.get("/admin")).words
    await do(olga, "add-word", word=" Grault ")
    assert {"next": "/admin/words", "word": "grault"} in (
        await olga.get("/admin/words")
    ).unstamped.buttons("/remove-word")
    await do(olga, "remove-word", word="grault")
    assert "grault" not in await all_words(process.database)
    assert texts((await olga.get("/admin/log")).soup, "#acts b") == [
        *("Word removed:", "Word added:", "Report closed:", "Operator added:")
    ]


async def test_an_act_that_is_refused_says_why_and_is_not_logged(process):
    olga = await operator(process)
    code, _ = await gather(process, 1)
    ann = await player_at(process, code, "Ann")
    herself = (await accounts.named(process.database, "Olga"))[0].player.id
    for act, fields, why in (
        ("ban", {"player": ann, "reason": " "}, "Give a reason"),
        ("ban", {"player": ann, "reason": "x", "hours": 0}, "from 1 to"),
        ("ban", {"player": ann, "reason": "x", "hours": "-1"}, "how long"),
        ("ban", {"player": herself, "reason": "x"}, "other than yourself"),
        ("unban", {"player": ann}, "not banned"),
        ("unban", {"player": "\0"}, "no such player"),
        ("rename-table", {"code": code, "title": "x" * 41}, "at most 40"),
        ("close-report", {"report": "\0"}, "not open"),
        ("remove-word", {"word": "grault\0"}, "not on the list"),
        ("post-notice", {"text": "x" * 81}, "at most 80"),
        ("clear-notice", {}, "no notice"),
    ):
        reply = await olga.post(f"/admin/{act}", **fields)
        assert (act, reply.status // 100, why in problem(reply)) == (act, 4, True)
    assert await logged(process) == []
