from sqlalchemy import select

from tests.support.accounts import account
from uno.storage.moderation import shutouts
from uno.storage.schema import clubmates, sightings

SCHOOL = {"address": "127.0.9.9"}


async def remove_a_pest(process, host):
    code = await host.host()
    await process.browser(**SCHOOL).join(code, "Pest")
    assert (await host.post(f"/t/{code}/kick", target=2)).status == 303
    await process.clock.advance(1)
    return code


async def test_a_cleared_cookie_does_not_bring_the_removed_straight_back(start, clock):
    one, two = await start(), await start()
    classmate, cleared = two.browser(**SCHOOL), two.browser(**SCHOOL)
    await classmate.quick()
    code = await remove_a_pest(one, one.browser())
    for role in ("play", "watch", "screen"):
        reply = await cleared.post("/join", code=code, role=role)
        assert (reply.status, "removed from this table" in reply.words) == (403, True)
        await cleared.join(await one.browser().host())
    await classmate.join(code)
    clock.time += shutouts.TABLE_SECONDS
    await cleared.join(code)
    assert "127.0" not in str(await one.database.rows(select(sightings)))


async def test_a_host_does_not_shut_out_their_own_household(process):
    code = await remove_a_pest(process, process.browser(**SCHOOL))
    assert await process.browser(**SCHOOL).join(code, "Gran") == code


async def test_without_rate_limits_no_signature_is_kept(start):
    process = await start(rate_limits=False)
    code = await remove_a_pest(process, process.browser())
    assert await process.browser(**SCHOOL).join(code) == code
    assert await process.database.rows(select(sightings)) == []


async def test_a_club_stays_shut_until_the_member_is_let_back(process):
    founder, cleared = await account(process), process.browser(**SCHOOL)
    await founder.post("/clubs", title="Friday", address="friday")
    code = (await process.browser(**SCHOOL).post("/c/friday/play", name="Pest")).code
    await founder.post("/c/friday/play")
    pest = await process.database.row(select(clubmates).where(clubmates.c.name == "Pest"))
    await founder.post("/c/friday/remove", target=pest.id)
    for path in ("/c/friday/play", "/c/friday/join", "/join"):
        reply = await cleared.post(path, code=code)
        assert (reply.status, "removed from this club" in reply.words) == (403, True)
    await founder.post("/c/friday/readmit", target=pest.id)
    assert (await cleared.post("/c/friday/play")).code == code
