from tests.support.browser import HTMX
from tests.support.tables import ask, gather


async def heard(browser, code):
    soup = (await browser.page(code)).soup
    return [it.text for it in soup.select("#chat bdi")], bool(soup.select(".reaction"))


async def test_muting_hides_messages_and_reactions_from_one_reader_until_it_is_undone(process):
    code, ann, bo, cy = await gather(process, 3, private=1)
    await ask(bo, code, "chat", text="before")
    await ask(cy, code, "mute", **(await cy.page(code)).buttons("/mute")[1])
    await ask(bo, code, "chat", text="after")
    await ask(bo, code, "chat", reaction="angry")
    await ask(ann, code, "chat", text="hello")
    assert await heard(cy, code) == (["hello"], False)
    assert await heard(ann, code) == (["before", "after", "hello"], True)
    assert "muted" not in (await bo.page(code)).words
    await ask(cy, code, "mute", target=2, on=0)
    assert await heard(cy, code) == await heard(ann, code)


async def test_leaving_and_coming_back_is_no_way_round_it(process):
    code, ann, bo = await gather(process, private=1)
    await ask(bo, code, "chat", text="one")
    await ask(ann, code, "mute", target=2, on=1)
    await ask(bo, code, "leave")
    await bo.join(code, "Robert")
    await ask(bo, code, "chat", text="two")
    assert await heard(ann, code) == ([], False)


async def test_only_another_person_at_the_table_can_be_muted(process):
    sam = process.browser()
    code = await sam.quick()
    replies = [await sam.post(f"/t/{code}/mute", HTMX, target=it, on=1) for it in (1, 2, 9, "x")]
    assert [it.status for it in replies] == [400, 400, 409, 400]
