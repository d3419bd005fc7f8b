"""Who may open the operator's page, and what it does and does not show."""

import re

from sqlalchemy import select, update

from tests.support.accounts import account
from tests.support.operators import do, operator, player_at, store_report
from tests.support.screens import texts
from tests.support.tables import REDS, SPARE, ask, gather
from tests.web.text.test_languages import Blanked, unmarked
from uno.live.operating.operator import Operator
from uno.storage import schema
from uno.storage.people import accounts
from uno.web.render import jinja

LISTS = ("", "/tables", "/players", "/reports", "/bans", "/words", "/log")


def pages(code, player):
    paths = [*LISTS, f"/tables?q={code}", f"/tables?player={player}", f"/players?q={player}"]
    paths += [f"/{act}?code={code}" for act in ("close-table", "rename-table")]
    paths += [f"/{act}?player={player}" for act in ("ban", "rename-player")]
    return [f"/admin{it}" for it in paths]


async def test_every_address_refuses_all_but_an_operator_in_good_standing(start):
    process = await start(rate_limits=False)
    code, guest = await gather(process, 1)
    plain = await account(process)
    olga, former, banned = [await operator(process, it) for it in ("Olga", "Former", "Banned")]
    assert [(await it.get("/admin")).status for it in (olga, former, banned)] == [200] * 3
    (was,), (rogue,) = [await accounts.named(process.database, it) for it in ("Former", "Banned")]
    await Operator(process.service, None).revoke(was.player)
    await do(olga, "ban", player=rogue.player.id, reason="Spam")

    posts = [it.rule for it in process.app.url_map.iter_rules() if "POST" in it.methods]
    posts = [it for it in posts if it.startswith("/admin")]
    assert len(posts) == 10
    gets = [*pages(code, await player_at(process, code, "Ann")), "/admin/", "/admin/nothing"]
    for browser in (process.browser(), guest, plain, former, banned):
        replies = [await browser.get(it) for it in gets]
        replies += [await browser.post(it, code=code, text="Hi") for it in posts]
        assert {it.status for it in replies} == {403, 404}
    assert not (await process.table(code)).closed


async def test_no_page_shows_a_hand_a_secret_or_chat_that_was_not_reported(process):
    olga = await operator(process)
    code, ann, bo = await gather(process, hands=[REDS, SPARE], private=1, password="sesame")
    await ask(ann, code, "chat", text="my private words")
    await ask(bo, code, "chat", text="<b>you stink</b>")
    await store_report(process, code, "Bo", ["<b>you stink</b>"])
    table = await process.table(code)
    secrets = [table.seed, table.round_id, table.options.password_hash, "sesame", "private words"]
    secrets += [*(it.key for it in table.people), *REDS.split(), *SPARE.split(), "data-card"]
    secrets.append((await accounts.named(process.database, "Olga"))[0].password_hash)

    for path in pages(code, table.people[1].player):
        reply = await olga.get(path)
        assert (path, reply.status, [it for it in secrets if it in reply.text]) == (path, 200, [])
    soup = (await olga.get("/admin")).soup
    assert texts(soup, "#reports .lines li") == ["<b>you stink</b>"]
    assert texts(soup, "#tables .tags li") == ["Normal", "Private", "In a round"]
    assert texts(soup, "#tables .sitters li") == ["Ann", "Bo"]


async def test_tables_of_every_process_are_counted_paged_and_found(start, monkeypatch):
    monkeypatch.setattr("uno.storage.operating.paging.PAGE_SIZE", 2)
    one, two = await start(), await start()
    olga = await operator(one)
    codes = [(await gather(two, deal=it == 0))[0] for it in range(3)]
    assert texts((await olga.get("/admin")).soup, "#now dd") == ["6", "3", "2", "0"]

    async def listed(query):
        soup = (await olga.get(f"/admin/tables?{query}")).soup
        return [it["data-code"] for it in soup.select("[data-code]")], bool(
            soup.select("[rel=next]")
        )

    (first, more), (second, still_more) = await listed(""), await listed("page=2")
    assert (sorted(first + second), more, still_more) == (sorted(codes), True, False)
    assert await listed(f"q=https://uno.example/t/{codes[1].lower()}") == ([codes[1]], False)
    assert await listed(f"player={await player_at(two, codes[2], 'Bo')}") == ([codes[2]], False)
    assert await listed("q=%00") == await listed("page=999999999") == ([], False)
    for typed, found in (("oLG", ["Olga"]), ("bo", ["Bo", "Bo"]), ("%25", []), ("x%00", [])):
        assert texts((await olga.get(f"/admin/players?q={typed}")).soup, ".name") == found


async def test_a_table_that_cannot_be_read_is_listed_and_can_be_closed(process):
    olga = await operator(process)
    code, ann = await gather(process, 1)
    await process.database.execute(update(schema.tables).values(snapshot="{"))
    assert "cannot be read" in (await olga.get("/admin")).words
    question = await olga.get(f"/admin/close-table?code={code}")
    await do(olga, "close-table", **question.form("/close-table"))
    assert (await ann.page(code)).status == 410


async def test_the_graph_has_each_hours_most_however_many_processes_sampled_it(start, clock):
    one, two = await start(), await start()
    await gather(one, 3)
    await gather(two, 2)
    await clock.advance(20, beat=5)
    await two.stop()
    await clock.advance(20, beat=5)
    await gather(await start(), 1)
    await clock.advance(20, beat=5)
    assert await one.database.rows(select(schema.activity)) == [(1_800_000_000, 5, 2)]

    soup = (await (await operator(one)).get("/admin")).soup
    assert texts(soup, "#activity tbody td")[:4] == ["5", "2", "0", "0"]
    assert re.findall(r"V(?!100)(\d+)", soup.select_one("path.tables")["d"]) == ["60"]


async def test_every_word_is_marked_for_translation(process, monkeypatch):
    olga = await operator(process, "O_1")
    code = await process.browser().host(name="A")
    await process.browser().join(code, "B")
    await store_report(process, code, "B", ["x"])
    player = await player_at(process, code, "A")
    await do(olga, "ban", player=await player_at(process, code, "B"), reason="x", hours=1)
    await do(olga, "post-notice", text="x")
    blanked = jinja.Renderer("en", Blanked())
    monkeypatch.setattr(jinja, "renderer_for", lambda *_: blanked)
    from_babel = r"ago|UTC|(second|minute|hour|day|week|month)s?|Mon|Tue|Wed|Thu|Fri|Sat|Sun"
    allowed = re.compile(rf"{from_babel}|Every|round|{code}|[a-f]+")
    for path in set(pages(code, player)) - {"/admin/words"}:
        assert (
            path,
            [it for it in unmarked(await olga.get(path)) if not allowed.fullmatch(it)],
        ) == (path, [])
