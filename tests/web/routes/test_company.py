"""Faces, reactions and saying that you are ready, through the routes."""

import pytest

from tests.support.browser import HTMX
from tests.support.night import Night
from tests.support.screens import texts
from tests.support.tables import REDS, SPARE, ask, gather, status
from uno.table.avatars import AVATARS, Reaction
from uno.web.paths import STATIC


async def shown(browser, code, selector, attribute):
    return [it[attribute] for it in (await browser.page(code)).soup.select(selector)]


async def read(browser, code, selector):
    return texts((await browser.page(code)).soup, selector)


async def finish(process, code, host):
    await process.arrange(code, ["red-1", SPARE])
    assert (await host.act(code, action="play", card="red-1")).status == 204


def test_every_face_and_reaction_has_a_picture():
    drawn = {it.stem for it in (STATIC / "avatars").rglob("*.svg")}
    bots = [it.avatar for seed in range(9) for it in Night("A", 9, seed=seed).table.members[1:]]
    assert drawn == {*AVATARS, *bots}
    sprite = (STATIC / "art/reactions.svg").read_text()
    assert all(f'id="{it}"' in sprite for it in Reaction)


async def test_newcomers_and_bots_all_get_different_faces(process):
    code, ann, *_ = await gather(process, people=8)
    for _ in range(2):
        await ask(ann, code, "bots")
    assert len(set(await shown(ann, code, "#roster [data-avatar]", "data-avatar"))) == 10


async def test_a_new_face_shows_wherever_its_name_is(process):
    code, ann, bo = await gather(process, hands=[REDS, SPARE], target_score=1)
    await ask(ann, code, "actions", **(await ann.page(code)).buttons()[0])
    old = (await process.table(code)).members[0].avatar
    new = next(it for it in ("ghost", "dragon") if it != old)
    assert (await ann.post("/avatar", HTMX, avatar=new)).status == 204
    await ask(ann, code, "chat", phrase=0)

    assert await shown(ann, code, "#my-seat [data-avatar]", "data-avatar") == [new]
    for place in ("#s0", "#story", "#chat", "#scores li:last-child"):
        assert await shown(bo, code, f"{place} [data-avatar]", "data-avatar") == [new], place
    await finish(process, code, ann)
    for place in ("#winner", "tr.won [data-avatar]", '.podium [data-place="1"] [data-avatar]'):
        assert await shown(bo, code, place, "data-avatar") == [new], place


async def test_a_tap_on_my_face_in_the_waiting_room_gives_one_that_nobody_has(process):
    code, ann, bo = await gather(process)
    before = [it.avatar for it in (await process.table(code)).members]
    (tap,) = (await bo.page(code)).buttons("/avatar")
    assert (await bo.post("/avatar", **tap)).code == code
    assert tap["avatar"] not in before
    assert await shown(ann, code, "#roster #m2 [data-avatar]", "data-avatar") == [tap["avatar"]]


async def test_a_reaction_pops_from_its_seat_in_every_scene_even_at_a_public_table(process, clock):
    code, ann, bo = await gather(process)

    async def pops(place):
        await ask(bo, code, "chat", reaction="wow")
        assert await shown(ann, code, f"{place} .reaction", "data-reaction") == ["wow"]
        assert await read(ann, code, "#news [data-reaction]") == ["Bo: Wow"]
        await clock.advance(5)
        assert await read(ann, code, ".reaction") == []

    await pops("#roster #m2")
    await ask(ann, code, "start")
    await pops("#s1")
    await finish(process, code, ann)
    await pops('#scores [data-m="2"]')


async def test_each_reaction_is_one_tap_with_scripts_off_and_a_watcher_has_them_too(process):
    code, ann, _ = await gather(process, deal=True)
    watcher = process.browser()
    await watcher.join(code, "Cy")
    taps = [it for it in (await watcher.page(code)).buttons("/chat") if "reaction" in it]
    assert [it["reaction"] for it in taps] == list(Reaction)
    assert (await watcher.post(f"/t/{code}/chat", **taps[0])).code == code
    assert await read(ann, code, ".from-the-stands") == ["Cy: Ha ha"]


async def test_reactions_and_chat_share_one_limit(process, clock):
    code, ann, bo = await gather(process)
    for _ in range(5):
        await ask(ann, code, "chat", reaction="cry")
        await ask(ann, code, "chat", phrase=0)
    assert (await ann.post(f"/t/{code}/chat", HTMX, reaction="cry")).status == 429
    await ask(bo, code, "chat", reaction="cry")
    await clock.advance(10)
    await ask(ann, code, "chat", reaction="cry")


@pytest.mark.parametrize("headers", [HTMX, {}])
async def test_an_unknown_reaction_is_refused(process, headers):
    code, ann = await gather(process, people=1)
    for reaction in ("shrug", "<b>", "0", ""):
        assert (await ann.post(f"/t/{code}/chat", headers, reaction=reaction)).status // 100 == 4
    assert (await process.table(code)).reactions == ()


async def test_the_host_sees_who_is_ready_and_it_can_be_taken_back(process):
    code, ann, bo, cy = await gather(process, people=3)
    for guest in (bo, cy):
        assert await read(ann, code, "#status") == ["Deal when everyone is here"]
        (tap,) = (await guest.page(code)).buttons("/ready")
        await ask(guest, code, "ready", **tap)
    assert await read(ann, code, "#status") == ["Everyone is ready"]
    assert await status(ann, code) == "lobby"
    await ask(cy, code, "ready", **(await cy.page(code)).buttons("/ready")[0])
    assert await shown(ann, code, "#roster .ready", "id") == ["m2"]


async def test_a_guest_asks_for_a_rematch_afresh_after_each_round(process):
    code, ann, bo = await gather(process)
    await ask(bo, code, "ready")
    await ask(ann, code, "start")
    assert (await bo.post(f"/t/{code}/ready", HTMX)).status == 409
    await finish(process, code, ann)
    assert await read(ann, code, "#since li") == []
    assert await read(bo, code, "#next button") == ["Ask for a rematch"]
    await ask(bo, code, "ready", on=1)
    assert await read(ann, code, "#since li") == ["Up for another: Bo"]
    assert (await bo.post(f"/t/{code}/rematch", HTMX)).status == 403
