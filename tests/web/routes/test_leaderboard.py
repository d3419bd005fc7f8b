"""Which rounds are ranked, and the pages that show the records."""

import pytest
from sqlalchemy import insert

from tests.support.accounts import account
from uno.storage.people import records
from uno.storage.schema import players


async def seated(process, *names):
    """A capital letter makes an account. The first is the host."""
    people = [await account(process, it) if it[0].isupper() else process.browser() for it in names]
    code = await people[0].host(name=names[0], turn_seconds=0)
    for person, name in zip(people[1:], names[1:], strict=True):
        await person.join(code, name)
    return code, people


async def first_wins(process, code, host):
    await host.post(f"/t/{code}/start")
    others = len((await process.table(code)).lineup) - 1
    await process.arrange(code, ["red-1", *["blue-9"] * others])
    assert (await host.act(code, action="play", card="red-1")).status == 204


async def record(browser):
    """Wins, rounds and points overall, under each caption."""
    tables = (await browser.get("/profile")).soup.select("table:has(thead)")
    return {
        table.caption.text.split()[0]: [int(it.text) for it in table.tbody.tr.select("td")]
        for table in tables
    }


async def board(browser, query=""):
    rows = (await browser.get(f"/leaderboard{query}")).soup.select("tbody tr")
    return [row.get_text(" ", strip=True) for row in rows]


async def test_two_accounts_make_a_ranked_round_for_the_accounts_alone(process):
    code, (ann, bob, guest) = await seated(process, "Ann", "Bob", "guest")
    assert "The next round is ranked." in (await ann.page(code)).words
    await first_wins(process, code, ann)
    assert await record(ann) == {"Ranked": [1, 1, 18]}
    assert await record(bob) == {"Ranked": [0, 1, 0]}
    assert await record(guest) == {"Unranked": [0, 1, 0]}
    rows = ["1 Ann 100% won 1 1 18", "2 Bob 0% won 0 1 0"]
    assert await board(guest) == await board(guest, "?mode=normal") == rows
    assert await board(guest, "?mode=flip") == []
    assert "Your rank: 2" in (await bob.get("/leaderboard")).words


@pytest.mark.parametrize(
    ("names", "bots", "why"),
    [("Ann guest", 0, "two players with accounts"), ("Ann Bob", 1, "bots")],
)
async def test_beating_bots_or_a_guest_never_climbs_the_leaderboard(process, names, bots, why):
    code, (ann, _) = await seated(process, *names.split())
    for _ in range(bots):
        await ann.post(f"/t/{code}/bots")
    assert why in (await ann.page(code)).soup.select_one(".ranking").text
    await first_wins(process, code, ann)
    assert list(await record(ann)) == ["Unranked"]
    assert await board(ann) == []


@pytest.mark.parametrize(("turns", "kind"), [(0, "Unranked"), (5, "Unranked"), (6, "Ranked")])
async def test_leaving_is_a_loss_but_no_ranked_win_before_three_turns_each(process, turns, kind):
    code, people = await seated(process, "Ann", "Bob")
    await people[0].post(f"/t/{code}/start")
    await process.arrange(code, ["blue-1", "blue-2"], deck="green-1 " * 9)
    for turn in range(turns):
        assert (await people[turn % 2].act(code, action="draw")).status == 204
    await people[1].post(f"/t/{code}/leave")
    assert await record(people[0]) == {kind: [1, 1, 0]}
    assert await record(people[1]) == {"Ranked": [0, 1, 0]}


async def test_a_removed_player_gets_no_result_and_the_host_no_ranked_win(process):
    code, (ann, bob, cat) = await seated(process, "Ann", "Bob", "Cat")
    await ann.post(f"/t/{code}/start")
    await process.arrange(code, ["red-1", "blue-9", "blue-2"])
    await ann.post(f"/t/{code}/kick", target=2)
    await ann.act(code, action="play", card="red-1")
    assert [await record(it) for it in (ann, bob, cat)] == [
        {"Unranked": [1, 1, 2]},
        {},
        {"Ranked": [0, 1, 0]},
    ]


async def test_a_result_is_written_once_whatever_follows_on_any_process(process, start):
    code, (ann, bob) = await seated(process, "Ann", "Bob")
    elsewhere = ann.on(await start())
    await ann.post(f"/t/{code}/start")
    prompt = (await process.arrange(code, ["red-1", "blue-9"])).round.prompt
    await elsewhere.page(code)
    move = {"action": "play", "card": "red-1", "prompt": prompt}
    assert [(await it.post(f"/t/{code}/actions", **move)).status for it in (ann, elsewhere)] == [
        303,
        409,
    ]
    await bob.post(f"/t/{code}/leave"), await ann.post(f"/t/{code}/leave")
    assert (await record(ann), await record(bob)) == ({"Ranked": [1, 1, 9]}, {"Ranked": [0, 1, 0]})


async def test_walking_out_on_bots_is_a_loss_even_though_the_table_closes(process):
    sam = process.browser()
    await sam.post(f"/t/{await sam.quick(bots=3)}/leave")
    assert await record(sam) == {"Unranked": [0, 1, 0]}


async def test_the_leaderboard_is_paged_and_knows_my_rank(process):
    code, (ann, bob) = await seated(process, "Ann", "Bob")
    await first_wins(process, code, ann)

    async def crowd(connection):
        rows = [
            {"id": f"p{n}", "name": f"p{n}", "created_at": 0, "password_hash": "!"}
            for n in range(30)
        ]
        await connection.execute(insert(players), rows)
        gains = [
            records.line(f"p{n}", True, "all", records.Record(99, 50 - n, n)) for n in range(30)
        ]
        await records.add(process.database, connection, gains)

    await process.database.write(crowd)
    assert [row.split()[:2] for row in await board(bob)] == [
        [f"{n + 1}", f"p{n}"] for n in range(25)
    ]
    assert (await board(bob, "?page=2"))[-2:] == ["31 Ann 100% won 1 1 9", "32 Bob 0% won 0 1 0"]
    assert (
        (await bob.get("/leaderboard"))
        .soup.select_one(".resume")["href"]
        .startswith("/leaderboard?mode=all&page=2#")
    )
    assert await board(bob, "?page=3") == []
    assert (await bob.get("/leaderboard?page=-1")).status == 400


async def test_equal_records_share_a_rank_across_pages_and_a_profile_links_to_its_own(process):
    async def crowd(connection):
        ids = [f"p{n:02}" for n in range(60)]
        rows = [{"id": it, "name": it, "created_at": 0, "password_hash": "!"} for it in ids]
        await connection.execute(insert(players), rows)
        wins = [9] * 20 + [5] * 39 + [1]
        gains = [
            records.line(it, True, "all", records.Record(9, won, 0))
            for it, won in zip(ids, wins, strict=True)
        ]
        await records.add(process.database, connection, gains)

    await process.database.write(crowd)
    reader = process.browser()
    rows = [row for page in (1, 2, 3) for row in await board(reader, f"?page={page}")]
    assert [int(row.split()[0]) for row in rows] == [1] * 20 + [21] * 39 + [60]
    for name in ("p20", "p40", "p58"):
        link = (await reader.get(f"/players/{name}")).soup.select_one(".standing")
        path, _, anchor = link["href"].partition("#")
        row = (await reader.get(path)).soup.find(id=anchor)
        assert (link.text, row.text.split()[:2]) == ("Rank 21", ["21", name])


async def test_the_board_has_faces_and_a_medal_for_each_of_the_top_three_who_has_won(process):
    code, (ann, bob) = await seated(process, "Ann", "Bob")
    await ann.post("/avatar", avatar="lion"), await bob.post("/avatar", avatar="pig")
    await first_wins(process, code, ann)

    async def rows():
        found = (await bob.get("/leaderboard")).soup.select("tbody tr")
        return [(it.i["data-avatar"], " ".join(it["class"])) for it in found]

    assert await rows() == [("lion", "medal gold"), ("pig", "mine")]

    async def three_ahead(connection):
        ids = {"a": 9, "b": 5, "c": 5}
        owl = {"created_at": 0, "password_hash": "!", "avatar": "owl"}
        await connection.execute(insert(players), [owl | {"id": it, "name": it} for it in ids])
        gains = [records.line(it, True, "all", records.Record(9, ids[it])) for it in ids]
        await records.add(process.database, connection, gains)

    await process.database.write(three_ahead)
    medals = [medal for _, medal in await rows()]
    assert medals == ["medal gold", "medal silver", "medal silver", "", "mine"]


async def test_a_recent_round_is_dated_alike_in_every_time_zone(process, clock):
    code, (ann, _) = await seated(process, "Ann", "Bob")
    await first_wins(process, code, ann)
    clock.time += 3 * 3600
    assert "3 hours ago" in (await ann.get("/profile")).words
    assert "vor 3 Stunden" in (await ann.get("/profile", {"Accept-Language": "de"})).words


async def test_a_profile_is_public_but_its_replays_are_not(process):
    code, (ann, _) = await seated(process, "Ann", "Bob")
    await first_wins(process, code, ann)
    stranger = process.browser()
    public = await stranger.get(
        (await stranger.get("/leaderboard")).soup.select_one("tbody a")["href"]
    )
    assert ("Won +9" in public.words, "/r/" in public.text) == (True, False)
    assert "/r/" in (await ann.get("/profile")).text
    assert (await stranger.get("/players/nobody")).status == 404
