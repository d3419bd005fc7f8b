"""A form that is posted twice does its work once. The browser sees only the second answer."""

import asyncio

import pytest
from sqlalchemy import select

from tests.support.accounts import PASSWORD, account, copy_of, sign_in, signed_in_as
from tests.support.browser import HTMX
from tests.support.tables import REDS, gather, problem
from uno.storage.people.posts import REMEMBERED_SECONDS, UNFINISHED_SECONDS
from uno.storage.schema import posts, tables

AS_A_PAGE = {"Accept": "text/html,*/*"}


@pytest.fixture(params=["together", "in turn"])
async def twice(request, start, process):
    """Post a page's form twice, the first time to another process whose answer is dropped."""
    other = await start()

    async def post(browser, page, path, /, **typed):
        fields = (await browser.get(page)).form(path, **typed)
        first = asyncio.create_task(copy_of(browser, other).post(path, AS_A_PAGE, **fields))
        await asyncio.wait([first], timeout=0 if request.param == "together" else None)
        second = await browser.post(path, AS_A_PAGE, **fields)
        assert (second.status, (await first).status) == (303, 303), second.words
        assert second.headers["Location"] == first.result().headers["Location"]
        return await browser.get(second.headers["Location"])

    return post


async def test_signing_up_in_mid_round_ends_signed_in_at_the_table(process, twice):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    page = await twice(
        ann, f"/signup?next=/t/{code}", "/signup", username="Annie", password=PASSWORD
    )
    assert (page.hand(), await signed_in_as(ann)) == (REDS.split(), "Annie")


async def test_signing_in_and_out(process, twice):
    await account(process)
    code, guest, _ = await gather(process, hands=[REDS, REDS])
    page = await twice(
        guest, f"/login?next=/t/{code}", "/login", username="Alice", password=PASSWORD
    )
    assert (page.hand(), await signed_in_as(guest)) == (REDS.split(), "Alice")
    await twice(guest, "/profile", "/logout")
    assert await signed_in_as(guest) is None


async def test_changing_the_password_and_deleting_the_account_say_that_they_worked(process, twice):
    alice = await account(process)
    page = await twice(
        alice, "/account", "/account/password", current=PASSWORD, password="new one!"
    )
    assert "has been changed" in page.words
    page = await twice(alice, "/account", "/account/delete", password="new one!")
    assert "have been deleted" in page.words


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/quick", {}),
        ("/tables", {}),
        ("/tables", {"code": "room1", "password": "x", "private": 1}),
    ],
)
@pytest.mark.parametrize("revoked", [False, True])
async def test_opening_a_table_opens_one(process, twice, path, typed, revoked):
    browser = process.browser()
    if revoked:
        browser = copy_of(alice := await account(process), process)
        await alice.post("/logout")
    page = await twice(browser, "/", path, **typed)
    assert page.soup.select_one("#status")
    assert len(await process.database.rows(select(tables.c.id))) == 1


async def test_every_form_at_a_table(process, twice):
    code, ann = await gather(process, 1, private=1)
    here, bo = f"/t/{code}", process.browser()
    await twice(bo, here, "/join", name="Bo")
    await twice(ann, here, f"{here}/bots")
    await twice(bo, f"{here}/chat", f"{here}/chat", text="hello")
    table = await process.table(code)
    assert (len(table.members), len(table.chat)) == (3, 1)
    await twice(ann, here, f"{here}/kick", target=3)
    await twice(ann, here, f"{here}/start")
    await process.arrange(code, [REDS, REDS])
    await twice(ann, here, f"{here}/actions", card="red-1")
    await twice(ann, here, f"{here}/pause")
    await twice(ann, here, f"{here}/resume")
    await twice(ann, here, f"{here}/host", target=2)
    await twice(ann, here, f"{here}/leave")
    await twice(bo, here, f"{here}/leave")
    page = await twice(bo, "/rules", "/language", language="de")
    assert page.soup.html["lang"] == "de"


async def test_a_repeat_proves_the_password_again_and_nothing_secret_is_stored(process):
    browser = process.browser()
    fields = (await browser.get("/signup")).form("/signup", username="Alice", password=PASSWORD)
    thief = copy_of(browser, process)
    await browser.post("/signup", **fields)
    assert (await thief.post("/signup", **fields | {"password": "a wrong one"})).status == 409
    await browser.post("/account/password", current=PASSWORD, password="a newer one")
    assert (await thief.post("/signup", **fields)).status == 403
    assert await signed_in_as(thief) is None
    (row,) = await process.database.rows(select(posts))
    assert row.answer == '[303,{"Location":"/account/recovery-code"}]'


async def test_a_new_page_other_fields_or_a_minute_make_a_new_post(process, clock):
    code, ann = await gather(process, 1)
    path = f"/t/{code}/bots"
    fields = (await ann.page(code)).form(path)
    for again in (fields, fields | {"level": "hard"}, (await ann.page(code)).form(path)):
        await ann.post(path, **again)
    await clock.advance(REMEMBERED_SECONDS)
    assert (await ann.post(path, HTMX, **fields)).status == 204
    assert len((await process.table(code)).members) == 5


async def test_a_refused_post_can_be_sent_again(process):
    code, ann = await gather(process, 1)
    fields = (await ann.page(code)).form("/bots")
    assert (await ann.post(f"/t/{code}/start", **fields)).status == 409
    await process.browser().join(code)
    assert (await ann.post(f"/t/{code}/start", **fields)).status == 303


async def test_a_post_that_died_with_its_process_is_carried_out_by_its_repeat(process, clock):
    code, ann = await gather(process, 1)
    fields = (await ann.page(code)).form("/bots")
    await ann.post(f"/t/{code}/bots", **fields)
    unfinished = {"answer": None, "expires_at": clock.now() + UNFINISHED_SECONDS}
    await process.database.execute(posts.update().values(unfinished))
    repeat = asyncio.create_task(ann.post(f"/t/{code}/bots", **fields))
    assert not (await asyncio.wait([repeat], timeout=0.2))[0]
    await clock.advance(UNFINISHED_SECONDS)
    assert ((await repeat).status, len((await process.table(code)).members)) == (303, 3)


@pytest.mark.parametrize(
    ("page", "path"),
    [
        ("/t/{}", "/join"),
        ("/", "/quick"),
        ("/", "/tables"),
        ("/rules", "/quick"),
        ("/signup", "/signup"),
        ("/login", "/login"),
        ("/", "/language"),
    ],
)
async def test_a_browser_that_blocks_cookies_is_told_and_gets_no_seat(process, page, path):
    await account(process)
    code, _ = await gather(process, 1)
    typed = {"name": "Sam", "username": "Alice", "password": PASSWORD, "private": 1}
    shown = await (keeping := process.browser()).get(page.format(code))
    fields = shown.form(path, **typed, language="de")
    for _ in range(3):
        reply = await process.browser().post(path, **fields)
        assert (reply.status, "Allow cookies" in reply.words) == (400, True)
    assert len((await process.table(code)).members) == 1
    assert len(await process.database.rows(select(tables.c.id))) == 1
    assert "cookie" not in (await keeping.post(path, **fields)).words


async def test_a_program_needs_neither_a_token_nor_a_cookie(process):
    await account(process)
    code, ann = await gather(process, 1)
    assert await process.browser().join(code) == code
    assert (await sign_in(process.browser())).status == 303
    assert await ann.quick() != await ann.quick()
    await ann.post(f"/t/{code}/start")
    assert "has to wait" in problem(await ann.post(f"/t/{code}/start"))
