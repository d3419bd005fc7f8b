"""Signing up, in and out, and what that does to sessions, seats and records."""

import asyncio

import pytest

from tests.support.accounts import PASSWORD, account, copy_of, sign_in, sign_up, signed_in_as
from tests.support.browser import HTMX
from uno.storage.people import accounts
from uno.storage.people.players import Player


@pytest.mark.parametrize("typed", ["Alice", "alice", "  ALICE ", "\uff21lice"])
async def test_signing_in_forgives_case_and_stray_spaces(process, typed):
    await account(process)
    phone = process.browser()
    assert (await sign_in(phone, typed)).status == 303
    assert await signed_in_as(phone) == "Alice"


@pytest.mark.parametrize(
    ("username", "password", "status", "reason"),
    [
        ("al", PASSWORD, 400, "3 to 20"),
        ("a" * 21, PASSWORD, 400, "3 to 20"),
        ("Zoë", PASSWORD, 400, "3 to 20"),
        ("a b c", PASSWORD, 400, "3 to 20"),
        ("Bob", "x" * 7, 400, "8 to 256"),
        ("Bob", "x" * 257, 400, "8 to 256"),
        ("aLICE", PASSWORD, 409, "taken"),
    ],
)
async def test_a_bad_sign_up_says_why_and_keeps_the_name(
    process, username, password, status, reason
):
    await account(process)
    reply = await sign_up(process.browser(), username, password)
    assert (reply.status, reason in reply.words) == (status, True)
    assert reply.soup.select_one('[name="username"]')["value"] == username
    assert password not in reply.text


async def test_two_people_racing_for_a_name_do_not_both_get_it(process):
    replies = await asyncio.gather(*(sign_up(process.browser(), it) for it in ("Bob", "BOB")))
    assert sorted(reply.status for reply in replies) == [303, 409]


async def test_a_guest_who_signed_up_in_another_tab_is_not_merged_by_a_slow_sign_in(process):
    await account(process)
    browser, database = process.browser(), process.database
    seated = (await process.table(await browser.quick())).people[0]
    guest = Player(seated.player, seated.name, seated.avatar)
    await sign_up(browser, "Boris")

    (alice,) = await accounts.named(database, "Alice")
    switch = accounts.Switch(None, "a new session", process.clock.now())
    assert await accounts.sign_in(database, alice, guest, None, switch)
    assert await accounts.former_ids(database, alice.player.id) == []


async def test_an_accent_matches_however_the_keyboard_composed_it(process):
    await sign_up(process.browser(), password="caf\u00e9 au lait")
    assert (await sign_in(process.browser(), password="cafe\u0301 au lait")).status == 303


@pytest.mark.parametrize("onward", ["//example.org", "https://example.org", "/\\example.org"])
async def test_signing_in_never_sends_anyone_to_another_site(process, onward):
    await account(process)
    assert (await sign_in(process.browser(), next=onward)).headers["Location"] == "/"


async def test_signing_out_revokes_the_cookie_and_ends_its_stream(process):
    alice = await account(process)
    code, thief = await alice.quick(), copy_of(alice, process)
    assert (await thief.post(f"/t/{code}/chat", HTMX, phrase=0)).status == 204
    async with thief.stream(code) as stream:
        await stream.frame()
        assert (await alice.get("/logout")).status == 405
        assert (await alice.post("/logout")).status == 303
        assert await stream.news() is None
    assert await signed_in_as(thief) is None
    assert (await thief.post(f"/t/{code}/chat", HTMX, phrase=0)).status == 403
    await thief.quick()
    assert await signed_in_as(thief) is None


async def test_a_guests_old_cookie_does_not_become_the_account(process):
    guest = process.browser()
    await guest.quick()
    thief = copy_of(guest, process)
    await sign_up(guest)
    assert (await signed_in_as(guest), await signed_in_as(thief)) == ("Alice", None)


async def test_a_password_change_revokes_the_other_sessions_on_every_process(process, start, clock):
    alice, phone = await account(process), (await start()).browser()
    await sign_in(phone)
    code = await phone.quick()
    async with phone.stream(code) as stream:
        await stream.frame()
        change = {"password": "battery staple"}
        assert (await alice.post("/account/password", current="nope", **change)).status == 403
        assert (await alice.post("/account/password", current=PASSWORD, **change)).status == 303
        await clock.advance(0)
        assert await stream.news() is None
    assert (await signed_in_as(alice), await signed_in_as(phone)) == ("Alice", None)
    assert (await sign_in(phone)).status == 403
    assert (await sign_in(phone, **change)).status == 303


async def test_a_signed_out_browser_is_shown_the_way_back_to_its_seat(process):
    alice = await account(process)
    code = await alice.host()
    await alice.page(code), await alice.post("/logout")
    news = (await alice.page(code)).soup.select_one(".news")
    assert ("signed out" in news.text, news.a["href"]) == (True, f"/login?next=/t/{code}")


async def test_deleting_an_account_gives_up_its_seat_and_frees_its_name(process):
    alice, host = await account(process), process.browser()
    code = await alice.join(await host.host())
    assert (await alice.post("/account/delete", password="nope")).status == 403
    assert "deleted" not in (await alice.get("/?deleted")).words
    onward = (await alice.post("/account/delete", password=PASSWORD)).headers["Location"]
    assert "have been deleted" in (await alice.get(onward)).words
    assert [it.name for it in (await process.table(code)).members] == ["Host"]
    assert (await sign_in(process.browser())).status == 403
    assert (await sign_up(process.browser())).status == 303


@pytest.mark.parametrize("enter", [sign_up, sign_in])
async def test_a_guest_keeps_their_seat_and_record_in_mid_round(process, enter):
    if enter is sign_in:
        await account(process)
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, ["red-1", "blue-9"])
    await sam.act(code, action="play", card="red-1")
    await sam.post(f"/t/{code}/rematch")
    held = (await sam.page(code)).hand()

    assert (await enter(sam)).status == 303
    assert (await sam.page(code)).hand() == held
    assert (await process.table(code)).lineup[0].name == "Alice"
    await process.arrange(code, ["red-1", "blue-2"])
    await sam.act(code, action="play", card="red-1")
    assert "Normal 100% won 2 2 11" in (await sam.get("/profile")).words


async def test_a_guest_cannot_pass_for_an_account(process):
    guest, alice = process.browser(), await account(process)
    code = await alice.join(await guest.host(name="alice"), name="ignored")
    rows = (await guest.page(code)).soup.select("#roster .member")
    assert [(it.b.text, "account" in it["class"]) for it in rows] == [
        ("alice 2", False),
        ("Alice", True),
    ]


async def test_signing_in_gives_nobody_two_seats_and_lifts_no_ban(process):
    alice, host, second = await account(process), process.browser(), process.browser()
    code = await second.join(await alice.join(await host.host()))
    await sign_in(second)
    assert [it.name for it in (await process.table(code)).members] == ["Host", "Alice"]

    await account(process, "Bob")
    pest = process.browser()
    await pest.join(code)
    await host.post(f"/t/{code}/kick", target=(await process.table(code)).members[-1].id)
    await sign_in(pest, "Bob")
    assert (await pest.post("/join", code=code)).status == 403


async def test_eight_failures_shut_one_address_out_of_one_name_for_five_minutes(process, clock):
    await account(process), await account(process, "Bob")
    burst = await asyncio.gather(*(sign_in(process.browser(), "ALICE", "x") for _ in range(12)))
    failures = sum(reply.status == 403 for reply in burst)
    assert failures <= 8
    for _ in range(8 - failures):
        assert (await sign_in(process.browser(), password="wrong")).status == 403
    refused = await sign_in(process.browser())
    assert (refused.status, refused.headers["Retry-After"]) == (429, "300")
    assert (await sign_in(process.browser(), "Bob")).status == 303
    assert (await sign_in(process.browser(address="127.0.0.9"))).status == 303
    clock.time += 301
    assert (await sign_in(process.browser())).status == 303


async def test_sign_ups_follow_the_setting_and_refusals_do_not_count(start, clock):
    process = await start(signups_per_hour=2)
    statuses = [(await sign_up(process.browser(), it)).status for it in ("Ann", "ann", "x", "Bob")]
    assert statuses == [303, 409, 400, 303]
    refused = await sign_up(process.browser(), "Cat")
    assert (refused.status, refused.headers["Retry-After"]) == (429, "3600")
    clock.time += 3601
    assert (await sign_up(process.browser(), "Cat")).status == 303
