"""Recovery codes, from the sign-up that shows one to the forgotten password that spends it."""

import asyncio
import logging
import math

import pytest
from sqlalchemy import select, update

from tests.support.accounts import PASSWORD, account, copy_of, sign_in, signed_in_as
from tests.support.tables import problem
from uno.engine.refusal import NotAllowedError
from uno.storage import schema
from uno.storage.people import accounts
from uno.storage.people.recovery_codes import WAITING_SECONDS
from uno.web.security.recovery_codes import SYMBOLS, new_code, readings

PAGE = "/account/recovery-code"
NEW = "a brand new one"


async def shown(browser, path=PAGE, headers=None):
    found = (await browser.get(path, headers)).soup.select_one("#recovery-code")
    return found and found.get_text()


async def with_code(process, username="Alice"):
    browser = await account(process, username)
    return browser, await shown(browser)


async def recover(browser, code, username="Alice", password=NEW, **fields):
    return await browser.post("/recover", username=username, code=code, password=password, **fields)


async def is_offered(browser):
    return bool((await browser.get("/")).soup.select(f'a[href="{PAGE}"]'))


def test_a_code_is_long_enough_and_has_no_two_symbols_that_look_alike():
    code = new_code()
    assert [len(it) for it in code.split("-")] == [4] * 5
    assert 20 * math.log2(len(SYMBOLS)) > 90
    assert not set(SYMBOLS) & set("ODQILZSGBU")
    assert readings(SYMBOLS[:20]) + readings(SYMBOLS[6:]) == [SYMBOLS[:20], SYMBOLS[6:]]


@pytest.mark.parametrize(
    "typed",
    [
        "01a5-cefh-jkmn-prtv-wxy8",
        " 01A5 CEFH\tJKMN \u2013 PRTV\nWXY8 ",
        "OlAScefhjkmnprtuwxyB",
        "UNO recovery code for Alice_2000: 01A5-CEFH-JKMN-PRTV-WXY8 (keep it secret)",
        "Código de recuperación: “01A5-CEFH-JKMN-PRTV-WXY8”.",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert "01A5CEFHJKMNPRTVWXY8" in readings(typed)


async def test_a_sign_up_shows_the_code_once_on_any_process_and_keeps_only_a_hash(start, caplog):
    caplog.set_level(logging.INFO)
    one, two = await start(), await start()
    alice = one.browser()
    fields = (await alice.get("/signup")).form("/signup", username="Alice", password=PASSWORD)
    reply = await alice.post("/signup", **fields)
    assert (reply.status, reply.headers["Location"]) == (303, PAGE)
    await one.stop()
    alice = alice.on(two)
    code = await shown(alice)

    again = await alice.get(PAGE)
    assert code not in again.text
    assert "make a new one" in again.words
    assert not await is_offered(alice)
    stranger = two.browser()
    fields = (await stranger.get("/recover")).form("/recover", username="alice", password=NEW)
    assert (await stranger.post("/recover", **fields, code=code)).status == 303
    everything = [await two.database.rows(select(it)) for it in schema.metadata.tables.values()]
    fresh = await shown(stranger)
    everything.append(await two.database.rows(select(schema.recovery_codes)))
    kept = f"{everything} {caplog.text}".replace("-", "")
    assert [it for it in (code, fresh) if it.replace("-", "") in kept] == []


async def test_a_head_or_a_prefetch_does_not_use_up_the_showing(process):
    alice = await account(process)
    assert (await alice.open(PAGE, "HEAD")).status == 200
    for headers in ({"Sec-Purpose": "prefetch;prerender"}, {"Purpose": "prefetch"}):
        page = await alice.get(PAGE, headers)
        assert not page.soup.select("#recovery-code")
        assert page.soup.select_one(f'main a[href="{PAGE}"]').get_text() == "Show my code"
    codes = await asyncio.gather(*(shown(alice) for _ in range(3)))
    (code,) = filter(None, codes)
    assert (await recover(process.browser(), code)).status == 303


@pytest.mark.parametrize("path", ["/signup", PAGE, "/recover"])
async def test_a_double_tap_ends_on_a_code_that_works(process, path):
    browser, typed = process.browser(), {"username": "Alice", "password": PASSWORD}
    if path != "/signup":
        browser, typed["code"] = await with_code(process)
    fields = (await browser.get(path)).form(path, **typed)
    await browser.post(path, **fields)
    assert await shown(browser), "the page that the second tap cancels"
    page = await browser.get((await browser.post(path, **fields)).headers["Location"])
    assert "Any earlier recovery code no longer works" in page.words
    code = page.soup.select_one("#recovery-code").get_text()
    assert (await recover(process.browser(), code)).status == 303


async def test_only_the_browser_that_gave_the_password_is_shown_the_code_and_only_soon(
    process, clock
):
    alice, other = await account(process), process.browser()
    clock.time += 1
    await sign_in(other)
    assert await shown(other) is None
    clock.time += WAITING_SECONDS
    assert await shown(alice) is None
    assert "You have no recovery code" in (await alice.get(PAGE)).words
    assert await is_offered(alice)


async def test_signing_up_in_mid_round_goes_back_to_the_hand_and_a_code_is_offered_later(process):
    sam = process.browser()
    table = f"/t/{await sam.quick()}"
    assert not await is_offered(sam)
    reply = await sam.post("/signup", username="Alice", password=PASSWORD, next=table)
    assert reply.headers["Location"] == table
    assert await is_offered(sam)
    assert await shown(sam) is None
    fields = (await sam.get("/account")).form(PAGE, password=PASSWORD)
    assert await shown(sam, (await sam.post(PAGE, **fields)).headers["Location"])
    assert not await is_offered(sam)


async def test_renewing_takes_the_password_and_ends_the_old_code(process):
    alice, old = await with_code(process)
    assert (await alice.post(PAGE, password="a wrong one")).status == 403
    assert (await process.browser().post(PAGE, password=PASSWORD)).status == 403
    assert not await is_offered(alice)
    await alice.post(PAGE, password=PASSWORD)
    new = await shown(alice)
    assert [(await recover(process.browser(), it)).status for it in (old, new)] == [403, 303]


async def test_using_a_code_revokes_every_session_and_shows_a_fresh_one(process):
    (alice, code), phone = await with_code(process), process.browser()
    table, own_table = await alice.quick(), await phone.quick()
    held, before = (await phone.page(own_table)).hand(), copy_of(phone, process)
    async with alice.stream(table) as stream:
        await stream.frame()
        reply = await recover(phone, code, next=f"/t/{own_table}")
        assert await stream.news() is None
    assert [await signed_in_as(it) for it in (alice, before, phone)] == [None, None, "Alice"]
    page = await phone.get(reply.headers["Location"])
    assert page.soup.select_one("#recovery-code").get_text() != code
    assert page.soup.select_one("main .main")["href"] == f"/t/{own_table}"
    assert (await phone.page(own_table)).hand() == held
    assert [(await sign_in(alice, password=it)).status for it in (PASSWORD, NEW)] == [403, 303]
    assert (await recover(process.browser(), code)).status == 403


async def test_of_two_posts_on_two_processes_only_one_spends_the_code(start):
    processes = await start(), await start()
    _, code = await with_code(processes[0])
    passwords = ["the first one", "the second one"]
    tries = [
        recover(it.browser(), code, password=new)
        for it, new in zip(processes, passwords, strict=True)
    ]
    statuses = [it.status for it in await asyncio.gather(*tries)]
    assert sorted(statuses) == [303, 403]
    signing_in = [await sign_in(processes[0].browser(), password=it) for it in passwords]
    assert [it.status for it in signing_in] == statuses


async def test_refusals_look_alike_spend_nothing_and_are_limited(process, clock):
    (_, code), (_, bos) = await with_code(process), await with_code(process, "Bob")
    browser = process.browser()
    assert (await recover(browser, code, password="short")).status == 400
    wrong = [await recover(browser, code, "Nobody"), await recover(browser, bos)]
    assert len({(it.status, problem(it)) for it in wrong}) == 1
    for _ in range(8):
        await sign_in(browser, password="forgotten")
    assert [(await recover(browser, bos)).status for _ in range(8)] == [403] * 7 + [429]
    assert (await recover(browser, code)).status == 429
    clock.time += 301
    assert (await recover(browser, code)).status == 303


async def test_the_code_says_which_of_two_imported_namesakes_it_is(process):
    await with_code(process)
    _, code = await with_code(process, "Bob")
    bob = update(schema.players).where(schema.players.c.name == "Bob")
    await process.database.execute(bob.values(name="ALICE", name_key="alice", name_claim=None))
    await recover(browser := process.browser(), code)
    assert await signed_in_as(browser) == "ALICE"
    assert (await sign_in(process.browser())).status == 303


async def test_a_new_password_ends_the_code_whoever_sets_it(process, clock):
    alice, old = await with_code(process)
    reply = await alice.post("/account/password", current=PASSWORD, password=NEW)
    page = await alice.get(reply.headers["Location"])
    assert "Any earlier recovery code no longer works" in page.words
    new = await shown(alice, page.soup.select_one("#recovery a")["href"])
    assert new
    assert (await recover(process.browser(), old)).status == 403
    (found,) = await accounts.named(process.database, "Alice")
    await accounts.set_password(process.database, found, "by the operator", clock.now())
    assert (await recover(process.browser(), new)).status == 403


async def test_a_password_change_that_a_recovery_overtakes_is_refused(process, clock):
    _, code = await with_code(process)
    (found,) = await accounts.named(process.database, "Alice")
    (thief,) = await process.database.rows(select(schema.sessions.c.id))
    await recover(owner := process.browser(), code)
    with pytest.raises(NotAllowedError):
        await accounts.set_password(process.database, found, "theirs", clock.now(), thief.id)
    assert await shown(owner)
    assert (await sign_in(process.browser(), password=NEW)).status == 303


async def test_the_sign_in_page_leads_to_a_form_that_takes_no_code_from_its_address(process):
    browser = process.browser()
    assert (await browser.get("/login")).soup.select('a[href="/recover"]')
    assert (await browser.get("/recover?code=ACEF")).soup.select_one("[name=code]")["value"] == ""
    assert (await browser.get(PAGE)).headers["Location"] == f"/login?next={PAGE}"
