"""The privacy page and the download are true to the schema, and stay so."""

import json
import re

from sqlalchemy import insert, select
from sqlalchemy.sql.util import find_tables

from tests.support.accounts import PASSWORD, account, sign_in
from tests.support.browser import HTMX
from tests.support.daily import go_to
from tests.support.parents import Event, Group
from uno.daily.deals import day_at
from uno.storage import pruning, schema
from uno.storage.operating.log import player_subject
from uno.storage.people import own_data
from uno.web.paths import PACKAGE, STATIC

DATA = "/account/data.json"
NOT_DOWNLOADED = {
    "log": "Every seat's cards. A finished round's are in its replay.",
    "rounds": "Everyone's names. A result's `round_id` leads to it.",
    "attempts": "Counters under hashes, gone within the hour.",
    "posts": "Hashes that lead to no player.",
    **dict.fromkeys(
        ("config", "heartbeat", "followers", "outages", "activity", "process_figures"),
        "About the server.",
    ),
    **dict.fromkeys(("daily_deals", "blocked_words"), "The same for everyone."),
}


async def add(process, kind, /, **values):
    table, filler = schema.metadata.tables[kind], {str: "", int: 0, float: 0, bool: False}
    required = {it.name: filler[it.type.python_type] for it in table.c if not it.nullable}
    await process.database.execute(insert(table).values(required | values))


async def id_of(process, name):
    players = schema.players.c
    return (await process.database.row(select(players.id).where(players.name == name))).id


async def downloaded(browser):
    return json.loads((await browser.get(DATA)).text)


def found_in(folder, files, pattern):
    return {it for path in folder.rglob(files) for it in re.findall(pattern, path.read_text())}


async def test_the_page_accounts_for_every_table_cookie_and_storage_key(process):
    soup = (await process.browser().get("/privacy")).soup
    listed = [name for it in soup.select("[data-tables]") for name in it["data-tables"].split()]
    assert sorted(listed) == sorted(schema.metadata.tables)
    cookies = found_in(PACKAGE, "*.py", r'(?:COOKIE = |cookie_name=|set_cookie\(\w+, )"(\w+)"')
    assert {it.get_text() for it in soup.select("#cookies dt")} == cookies
    keys = found_in(STATIC, "*.js", r'Storage(?:", |\.\w+Item\()"(\w+)"')
    assert {it.get_text() for it in soup.select("#storage dt")} == keys


async def test_the_pages_times_are_those_of_the_pruning(process, monkeypatch):
    monkeypatch.setattr(pruning, "REPORT_SECONDS", 77 * pruning.DAY)
    assert "A report, 77 days." in (await process.browser().get("/privacy")).words


async def test_the_contact_is_text_or_a_safe_link(process):
    for contact, link in {
        None: None,
        "ann@example.org": "mailto:ann@example.org",
        "https://example.org/help": "https://example.org/help",
        "javascript:alert(1)": None,
        "Ask <b>Ann</b> in room 4": None,
    }.items():
        process.app.extensions["settings"] = process.settings.model_copy(
            update={"contact": contact}
        )
        shown = (await process.browser().get("/privacy")).soup.select_one("#contact p")
        text = contact or "Whoever runs this site has not said how to reach them."
        assert (shown.get_text(), shown.a and shown.a["href"]) == (text, link)


async def test_no_address_is_stored(process):
    browser = process.browser(address="203.0.113.9")
    await browser.post("/signup", username="Alice", password=PASSWORD)
    await sign_in(browser, password="a wrong one")
    await browser.quick()
    await browser.get(DATA)
    await process.browser(address="203.0.113.9").get("/t/NOWHERE")
    assert len(await process.database.rows(select(schema.attempts))) == 7
    for table in schema.metadata.tables.values():
        assert "203.0.113" not in str(await process.database.rows(select(table)))


def test_the_download_reads_every_table_that_has_no_reason_to_be_left_out():
    queries = own_data.queries("someone", 0).values()
    read = {it.name for query in queries for it in find_tables(query) if it.name}
    assert set(schema.metadata.tables) - read == set(NOT_DOWNLOADED)


async def test_a_guest_gets_their_own_data_a_few_times_and_a_stranger_none(process, clock):
    sam, bo = process.browser(), process.browser()
    assert (await sam.get(DATA)).status == 303
    code = await bo.join(await sam.host(name="Sam", private=1), "Bodo")
    await sam.post(f"/t/{code}/chat", HTMX, text="mine")
    await bo.post(f"/t/{code}/chat", HTMX, text="not for Sam to keep")
    await sam.post(f"/t/{code}/start")
    assert (await sam.get("/privacy")).soup.select(f'a[href="{DATA}"]')

    reply = await sam.get(DATA)
    data = json.loads(reply.text)
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert reply.headers["Cache-Control"] == "no-store"
    assert [(it["name"], it["account"]) for it in data["players"]] == [("Sam", False)]
    assert data["tables"][0]["chat"] == [{"at": "2027-01-15T08:00:00+00:00", "text": "mine"}]
    table = await process.table(code)
    private = ["Bodo", "not for Sam", table.seed, *(it.key for it in table.people)]
    private += [*(await bo.page(code)).hand(), await id_of(process, "Bodo")]
    assert [it for it in private if it in reply.text] == []
    assert [(await sam.get(DATA)).status for _ in range(5)] == [200] * 4 + [429]
    assert (await bo.get(DATA)).status == 200


async def test_an_account_gets_its_clubs_and_tournaments_and_no_secret(process, monkeypatch):
    group = await Group.found(process)
    await group.sit("Ann", "Bodo")
    await group.round("Ann")
    ann = group["Ann"]
    event = await Event.open(process, organiser=ann, club="thursday")
    await ann.post(f"{event.path}/join")
    await event.order("start")
    await ann.get("/account/recovery-code")

    data = await downloaded(ann)
    assert [(it["club"], it["won"]) for it in data["club_results"]] == [("thursday", True)]
    assert [it["name"] for it in data["clubmates"] + data["tournaments"]] == ["Ann", "Ann"]
    assert (data["tournaments"][0]["organiser"], data["results"][0]["won"]) == (True, True)
    assert (data["recovery_codes"][0]["shown"], data["cut_short"]) == (True, [])
    hashes = schema.players.c.password_hash, schema.recovery_codes.c.code_hash
    for column in (*hashes, schema.sessions.c.id, schema.sightings.c.signature):
        secrets = [it for (it,) in await process.database.rows(select(column)) if it]
        assert [it for it in [*secrets, "Bodo"] if it in json.dumps(data)] == []

    monkeypatch.setattr(own_data, "MOST_ROWS", 1)
    data = await downloaded(ann)
    assert (len(data["records"]), "records" in data["cut_short"]) == (1, True)


async def test_a_daily_deal_is_left_out_until_it_opens(process, clock):
    sam = process.browser()
    table = await process.table(await sam.host(name="Sam"))
    played = {"player_id": await id_of(process, "Sam"), "round_id": "daily"}
    await add(process, "daily_entries", day=day_at(clock.now()), table_id=table.id, **played)
    await add(process, "results", **played)
    for hour, days, count in ((23, 0, 0), (0.9, 1, 0), (1, 0, 1)):
        go_to(clock, hour, days)
        data = await downloaded(sam)
        assert [len(data[it]) for it in ("daily_entries", "results", "tables")] == [count] * 3
    assert data["daily_entries"][0]["day"] == "2027-01-15"


async def test_what_moderation_keeps_is_downloaded_without_others_and_outlasts_deletion_in_part(
    process, clock
):
    alice, now = await account(process), clock.now()
    me = await id_of(process, "Alice")
    await add(process, "players", id="was", name="Ali", merged_into=me)
    await add(process, "sightings", player_id="was", at=now)
    about_me = {"reporter_id": "OTHER", "code": "OTHER", "remark": "OTHER", "lines": '["rude"]'}
    await add(process, "reports", id="1", at=now, target_id="was", reason="chat", **about_me)
    by_me = {"target_id": "OTHER", "target_name": "OTHER", "title": "OTHER", "lines": '["OTHER"]'}
    await add(process, "reports", id="2", at=now, reporter_id=me, remark="unkind", **by_me)
    await add(process, "meetings", player_id=me, other_id="OTHER", times=2)
    await add(process, "meetings", player_id="OTHER", other_id=me)
    await add(process, "bans", player_id=me, reason="spam", until=now - 1)
    await add(process, "shutouts", scope="OTHER", player_id=me, until=now + 60)
    for it in (me, "OTHER"):
        subject = player_subject("Alice", it)
        await add(process, "operator_log", id=it, operator="OTHER", deed="ban", subject=subject)

    data = await downloaded(alice)
    assert "OTHER" not in json.dumps(data)
    assert data["reports_about_me"] == [
        {"on": "2027-01-15", "target_name": "", "reason": "chat", "lines": ["rude"]}
    ]
    for kind in ("reports_made", "meetings", "bans", "shutouts", "operator_log"):
        assert (kind, len(data[kind])) == (kind, 1)

    assert (await alice.post("/account/delete", password=PASSWORD)).status == 303
    left = {"players": 0, "sightings": 0, "meetings": 0, "bans": 0, "recovery_codes": 0}
    for kind, count in (left | {"reports": 2, "shutouts": 1, "operator_log": 2}).items():
        rows = await process.database.rows(select(schema.metadata.tables[kind]))
        assert (kind, len(rows)) == (kind, count)
