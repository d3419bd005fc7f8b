"""Every way in which a name or a title could come before strangers."""

from dataclasses import replace

from tests.support.accounts import account, sign_up
from tests.support.browser import HTMX
from uno.storage.moderation import words

LINK = "scam.example"


def kept(reply, field):
    return [it.get("value") for it in reply.soup.select(f'input[name="{field}"]')]


async def block(process, word):
    await process.database.write(lambda it: words.add_word(process.database, it, word))
    await process.clock.advance(2)


async def test_a_public_table_is_refused_with_the_cause_and_a_private_one_is_free(process):
    ann = process.browser()
    for field, typed, cause in [
        ("title", f"FREE MONEY visit {LINK}", "title cannot hold a link"),
        ("title", "Sh1t table", "title has a word"),
        ("name", LINK, "strangers see cannot hold a link"),
        ("name", "s h i t", "name has a word"),
    ]:
        reply = await ann.post("/tables", **{field: typed})
        assert (reply.status, cause in reply.words, typed in kept(reply, field)) == (
            400,
            True,
            True,
        )
    await ann.host(title=LINK, name=LINK, private=1)
    await ann.host(title=LINK, name=LINK, password="pw")
    await ann.quick(name=LINK)
    assert LINK not in (await process.browser().get("/")).text


async def test_no_name_gets_to_a_public_table_whenever_it_was_chosen(process):
    code, bo = await process.browser().host(), process.browser()
    await bo.quick(name=LINK)
    for typed in ({"name": "t.me/x"}, {"name": "t.me/x", "role": "watch"}, {}):
        for path, fields in [("/join", {"code": code}), ("/play", {}), ("/tables", {})]:
            reply = await bo.post(path, **fields, **typed)
            assert (reply.status, typed.get("name", LINK) in kept(reply, "name")) == (400, True)
    await bo.join(code, "Dr.Who")
    reply = await bo.post(f"/t/{code}/name", name=LINK)
    assert (reply.status, kept(reply, "name")) == (400, [LINK])
    assert [it.name for it in (await process.table(code)).people] == ["Host", "Dr.Who"]


async def test_a_table_turns_public_only_when_all_that_it_shows_is_fit(start):
    one, two = await start(), await start()
    ann, bo = one.browser(), two.browser()
    code = await ann.host(title=LINK, private=1)
    await bo.join(code, "t.me/x")

    async def settings(**fields):
        return await ann.post(f"/t/{code}/settings", **fields)

    assert "title cannot hold a link" in (await settings(private=0)).words
    assert "The name “t.me/x”" in (await settings(private=0, title="Hello")).words
    await bo.post(f"/t/{code}/name", name="Bo")
    assert (await settings(private=0, title="Hello")).status == 303
    # The second process still has the table cached as private.
    assert (await bo.post(f"/t/{code}/name", HTMX, name=LINK)).status == 400
    reply = await settings(title=LINK)
    assert (reply.status, kept(reply, "title")) == (400, [LINK])
    assert (await settings(title=LINK, private=1)).status == 303


async def test_a_name_left_behind_in_the_chat_does_not_turn_public(process):
    ann = process.browser()
    code = await ann.host(name=LINK, private=1)
    await ann.post(f"/t/{code}/chat", phrase=0)
    await ann.post(f"/t/{code}/name", name="Ann")
    reply = await ann.post(f"/t/{code}/settings", private=0)
    assert (reply.status, "still in this table" in reply.words) == (400, True)


async def test_the_list_is_edited_for_every_process_and_hides_what_was_stored(start):
    one, two = await start(), await start()
    await two.browser().host(title="Toad hall")
    await two.browser().host(name="Toad")
    older = await two.browser().host()
    await two.rewrite(older, lambda it: replace(it, options=replace(it.options, title=LINK)))
    assert len((await two.browser().get("/lobby")).soup.select(".listings li")) == 2

    await block(one, " TOAD ")
    for path in ("/", "/lobby"):
        assert (await two.browser().get(path)).soup.select(".listings li") == []
    assert (await two.browser().post("/tables", title="töad")).status == 400

    for removed in (True, False):
        found = await one.database.write(lambda it: words.remove_word(one.database, it, "Shit"))
        assert found is removed
    await block(one, "toad")
    assert "shit" not in await words.all_words(two.database)
    assert (await two.browser().post("/tables", title="shit")).status == 303
    assert (await two.browser().post("/tables", title="mierda")).status == 400


async def test_a_username_is_public(process):
    for username in ("scam_dot_com", "BigShit"):
        reply = await sign_up(process.browser(), username)
        assert (reply.status, kept(reply, "username")) == (400, [username])


async def test_an_older_accounts_name_stays_at_private_tables(process):
    toad, guest = await account(process, "Toad"), process.browser()
    await block(process, "toad")
    code = await process.browser().host()
    await guest.join(code)
    seat = f"/t/{code}/seat/{(await process.table(code)).members[-1].key}"
    for reply in [await toad.post(it, code=code) for it in ("/join", "/play", seat)]:
        assert (reply.status, "Your account's name" in reply.words) == (400, True)
    await toad.host(private=1)


async def test_signing_in_brings_no_blocked_name_to_a_public_seat(process):
    await account(process, "Toad")
    await block(process, "toad")
    guest = process.browser()
    code = await guest.host()
    await guest.post("/login", username="Toad", password="correct horse")
    (member,) = (await process.table(code)).people
    assert (member.account, member.name == "Toad") == (True, False)
