from tests.support.accounts import PASSWORD, account, sign_in, sign_up
from tests.support.browser import HTMX
from uno.storage.moderation import bans, shutouts

SCHOOL = {"address": "127.0.9.9"}


async def ban(process, code, seconds=None):
    """Ban whoever came last to this table."""
    player, now = (await process.table(code)).people[-1].player, process.clock.now()
    until = seconds and now + seconds
    await process.database.write(
        lambda it: bans.ban(process.database, it, player, "<b>Spam</b>", now, until)
    )
    await process.clock.advance(2)
    return player


async def is_banned(browser):
    reply = await browser.post("/quick")
    assert reply.status in (303, 403)
    return reply.status == 403 and "You are banned" in reply.words


async def test_a_ban_says_why_and_until_when_and_leaves_the_account_its_rights(start):
    process = await start(contact="help@example.org", public_url="http://localhost/uno")
    pest = await account(process, "Pest")
    code = (await pest.host()).rpartition("/")[2]
    await ban(process, code, 3600)
    posts = ("/quick", "/play", "/tables", "/join", "/clubs", "/tournaments", "/daily", "/avatar")
    for reply in [*[await pest.post(it) for it in posts], await pest.page(code)]:
        assert reply.status == 403
        for fact in ("“<b>Spam</b>”", "January 15, 2027 at 09:00 UTC", "help@example.org"):
            assert fact in reply.words
    assert (await pest.get("/leaderboard")).status == 200
    assert (await pest.post("/language", language="en")).status == 303
    assert (await pest.post("/logout")).status == 303
    assert (await sign_in(pest, "Pest")).status == 303
    assert await is_banned(pest)
    assert (await pest.post("/account/delete", password=PASSWORD)).status == 303


async def test_a_ban_reaches_another_process_and_costs_a_move_no_query(start, clock):
    one, two = await start(), await start()
    pest = two.browser()
    code = await pest.host()
    await pest.page(code)
    before = two.database.uses
    assert (await pest.post(f"/t/{code}/chat", HTMX, phrase=0)).status == 204
    assert two.database.uses == before + 1

    async with pest.stream(code) as stream:
        await stream.frame()
        await ban(one, code, 60)
        assert await stream.news() is None
    assert (await pest.post(f"/t/{code}/chat", HTMX, phrase=0)).status == 403
    assert await is_banned(pest.on(await start()))
    clock.time += 60
    assert not await is_banned(pest)


async def test_no_account_and_no_other_device_is_a_way_round(process, clock):
    laptop, pest = await account(process), process.browser()
    own_code = await laptop.host()
    code = await pest.host()
    await ban(process, code)
    key = (await process.table(code)).members[0].key
    assert (await process.browser(**SCHOOL).post(f"/t/{code}/seat/{key}")).status == 403
    assert (await sign_up(pest, "Fresh")).status == 403

    await laptop.page(own_code)
    clock.time += 60
    assert (await sign_in(pest)).status == 303
    await clock.advance(2)
    assert (await laptop.post(f"/t/{own_code}/chat", HTMX, phrase=0)).status == 403
    assert await is_banned(pest)

    alice = (await process.table(own_code)).people[0].player
    for was_banned in (True, False):
        assert await process.database.write(lambda it: bans.unban(it, alice)) is was_banned
    assert not await is_banned(pest)
    assert (await process.browser().post("/play")).status == 303


async def test_a_ban_keeps_only_new_players_of_one_browser_from_public_play(process, clock):
    classmate, pest, cleared = (process.browser(**SCHOOL) for _ in range(3))
    code = await classmate.host()
    await pest.join(code)
    await ban(process, code)

    private = await cleared.host(private=1)
    await cleared.quick()
    for reply in [
        await cleared.post("/play"),
        await cleared.post("/tables"),
        await cleared.post("/join", code=code),
        await cleared.post(f"/t/{private}/settings", private=0),
    ]:
        assert (reply.status, "on your network was banned" in reply.words) == (403, True)
    other_browser = process.browser(**SCHOOL, headers={"User-Agent": "Another"})
    for welcome in (classmate, other_browser, process.browser()):
        assert (await welcome.post("/play")).status == 303
    clock.time += shutouts.SITE_SECONDS
    assert (await cleared.post("/play")).status == 303


async def test_a_new_cookie_is_no_way_to_sign_up_after_a_ban(process):
    await ban(process, await process.browser(**SCHOOL).host())
    assert (await sign_up(process.browser(**SCHOOL))).status == 403
