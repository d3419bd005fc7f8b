"""Each limit stops one person who overdoes it, and none stops a crowd behind one address."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

import pytest
from sqlalchemy import insert

from tests.support.browser import HTMX
from tests.support.tables import ask, gather, problem, status, typed
from uno.live.presence import STREAMS_PER_PERSON
from uno.storage.schema import attempts
from uno.web.security import rate_limits
from uno.web.security.table_limits import network


def use_up(process, rate, who, leaving=0):
    for _ in range(rate.most - leaving):
        process.app.extensions["limiter"].count(rate, who, process.clock.now())


async def guessed(process, scope, times):
    until = process.clock.now() + 300
    rows = [{"scope": scope, "item": str(n), "expires_at": until} for n in range(times)]
    await process.database.execute(insert(attempts).values(rows))


@pytest.mark.parametrize(
    ("rate", "path", "fields"),
    [
        (rate_limits.COMMANDS, "/t/{}/lock", {"on": 0}),
        (rate_limits.CHAT, "/t/{}/chat", {"phrase": 0}),
        (rate_limits.PASSWORDS_SET, "/t/{}/settings", {"password": "pw"}),
        (rate_limits.TABLES, "/quick", {}),
        (rate_limits.TABLES, "/tables", {}),
    ],
)
async def test_a_persons_limit_says_how_long_to_wait_and_then_lifts(
    process, clock, rate, path, fields
):
    code, ann = await gather(process, 1)
    clock.time += rate.seconds
    use_up(process, rate, (await process.table(code)).members[0].player, leaving=1)
    assert (await ann.post(path.format(code), **fields)).status == 303
    reply = await ann.post(path.format(code), **fields)
    assert (reply.status, reply.headers["Retry-After"]) == (429, str(rate.seconds))
    assert problem(reply) == f"{rate.message} Try again in {rate.seconds} seconds."
    await gather(process, 2, deal=True)
    clock.time += rate.seconds
    assert (await ann.post(path.format(code), **fields)).status == 303


async def test_walking_in_and_out_of_a_table_is_limited(process):
    code, _, bo = await gather(process)
    for _ in range(rate_limits.JOINS.most - 1):
        await ask(bo, code, "leave")
        await bo.join(code)
    await ask(bo, code, "leave")
    assert (await bo.post("/join", code=code)).status == 429


@pytest.mark.parametrize("rate", [rate_limits.GUESTS_BY_ADDRESS, rate_limits.TABLES_BY_ADDRESS])
async def test_an_address_is_counted_as_our_proxy_saw_it(start, rate):
    process = await start(trusted_proxies=1)
    for who in ("192.0.2.1", "2001:db8::"):
        use_up(process, rate, who)
    for forwarded, answer in [
        ("192.0.2.1", 429),
        ("192.0.2.9, 192.0.2.1:4711", 429),
        ("::ffff:192.0.2.1", 429),
        ("[2001:db8::77]:443", 429),
        ("192.0.2.1, 192.0.2.9", 303),
        ("2001:db8:0:1::", 303),
    ]:
        reply = await process.browser().post("/quick", {"X-Forwarded-For": forwarded})
        assert reply.status == answer, forwarded


async def test_without_a_proxy_a_forwarded_address_is_not_believed(process):
    use_up(process, rate_limits.GUESTS_BY_ADDRESS, "127.0.0.1")
    reply = await process.browser().post("/quick", {"X-Forwarded-For": "192.0.2.9"}, name="Sam")
    assert (reply.status, typed(reply, "/quick")) == (429, {"name": "Sam"})


@pytest.mark.parametrize("by_link", [False, True])
async def test_after_many_wrong_codes_even_the_right_one_must_wait(process, clock, by_link):
    async def attempt(code):
        return (await (guesser.page(code) if by_link else guesser.post("/join", code=code))).status

    code, ann = await gather(process, 1, private=1)
    guesser = process.browser()
    assert Counter([await attempt(f"WRONG{n}") for n in range(33)]) == {404: 31, 429: 2}
    assert await attempt(code) == 429
    assert await process.browser().join(code) == code
    assert await status(ann, code) == "lobby"
    clock.time += 300
    assert await attempt(code) in (200, 303)


@pytest.mark.parametrize(("scope", "most"), [("codes", 1000), ("code", 250)])
async def test_dropping_cookies_buys_few_guesses_and_stops_no_seated_player(process, scope, most):
    code, ann = await gather(process, 1, private=1)
    async with process.app.test_request_context("/", headers={"Remote-Addr": "127.0.0.1"}):
        await guessed(process, f"{scope}:{network()}", most - 1)
    assert (await process.browser().page("WRONG")).status == 404
    assert (await process.browser().page(code)).status == 429
    assert (await process.browser(address="192.0.2.9").page(code)).status == 200
    assert await status(ann, code) == "lobby"


async def test_wrong_passwords_are_limited_even_when_sent_all_at_once(process):
    code, _ = await gather(process, 1, password="right")
    guesser = process.browser()
    await guesser.page(code)
    for _ in range(15):
        assert (await guesser.post("/join", code=code, password="wrong")).status == 403
    burst = [guesser.post("/join", code=code, password="wrong") for _ in range(10)]
    burst = [it.status for it in await asyncio.gather(*burst)]
    more = [(await guesser.post("/join", code=code, password="wrong")).status for _ in range(5)]
    assert (burst + more).count(403) == 5
    assert (await guesser.post("/join", code=code, password="right")).status == 429
    assert await process.browser().join(code, password="right") == code


async def test_one_stream_too_many_ends_the_oldest(process):
    code, ann = await gather(process, 1)
    async with AsyncExitStack() as stack:
        streams = []
        for _ in range(STREAMS_PER_PERSON + 1):
            streams.append(await stack.enter_async_context(ann.stream(code)))
            await streams[-1].frame()
        await ask(ann, code, "chat", phrase=0)
        assert await streams[0].news() is None
        for stream in streams[1:]:
            assert "Nice one!" in (await stream.frame()).words


async def test_limits_can_be_turned_off(start):
    code, ann = await gather(await start(rate_limits=False), 1)
    for _ in range(rate_limits.CHAT.most + 1):
        await ask(ann, code, "chat", phrase=0)


async def test_ten_people_at_one_address_get_in_at_once_and_play_with_no_time_passing(process):
    code, ann = await gather(process, 1, code="room1", password="pw")
    guests, rng = [process.browser() for _ in range(9)], Random(0)
    await asyncio.gather(*(it.post("/join", code="room2") for it in guests))
    await asyncio.gather(*(it.post("/join", code=code, password="PW") for it in guests))
    await asyncio.gather(*(it.join(code, f"p{n}", password="pw") for n, it in enumerate(guests)))
    await ask(ann, code, "start")
    by_name = {"Ann": ann} | {f"p{n}": it for n, it in enumerate(guests)}
    await asyncio.gather(*(ask(it, code, "chat", text="hi") for it in by_name.values()))
    for _ in range(25):
        table = await process.table(code)
        who = by_name[table.lineup[table.round.position.turn].name]
        await ask(who, code, "actions", **rng.choice((await who.get(f"/t/{code}/poll")).buttons()))
        catch = {"action": "catch_uno", "target": 1}
        pressed = [it.post(f"/t/{code}/actions", HTMX, **catch) for it in guests]
        assert {it.status for it in await asyncio.gather(*pressed)} <= {204, 409}


async def test_a_school_of_five_hundred_gets_in_though_one_in_five_mistypes_the_link(process):
    async def one_table(number):
        host = process.browser()
        code = await host.host(private=1)
        for pupil in range(9):
            browser = process.browser()
            if pupil < 2:
                assert (await browser.page(f"TYPO{number}X{pupil}")).status == 404
            await browser.join(code)
        await ask(host, code, "start")

    await asyncio.gather(*map(one_table, range(50)))
