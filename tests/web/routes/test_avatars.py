"""Choosing a face, and the faces on an invitation."""

import pytest

from uno.table.avatars import AVATARS


def marked(reply):
    return [it["value"] for it in reply.soup.select(".face-grid [aria-current]")]


async def wearing(process, face):
    browser = process.browser()
    await browser.post("/avatar", avatar=face)
    return browser


async def test_every_face_is_a_named_button_and_one_tap_chooses_it_and_goes_back(process):
    sam = process.browser()
    page = await sam.get("/avatar?next=/profile")
    buttons = page.buttons("/avatar")
    assert [it["avatar"] for it in buttons] == list(AVATARS)
    assert len({it["aria-label"] for it in page.soup.select(".face-grid button")}) == len(AVATARS)
    assert marked(page) == []
    assert (await sam.post("/avatar", **buttons[12])).headers["Location"] == "/profile"
    assert marked(await sam.get("/avatar")) == [AVATARS[12]]


@pytest.mark.parametrize("face", ["", "ada", "<b>", "fox owl"])
async def test_anything_but_a_face_is_refused(process, face):
    sam = await wearing(process, "owl")
    refused = await sam.post("/avatar", avatar=face)
    assert (refused.status, "not one of the faces" in refused.words) == (400, True)
    assert marked(await sam.get("/avatar")) == ["owl"]


async def test_the_way_back_is_never_to_another_site(process):
    page = await process.browser().get("/avatar?next=//example.com")
    assert (page.form("/avatar")["next"], page.soup.select_one("main > a")["href"]) == ("/", "/")


async def test_someone_who_came_from_a_round_is_called_back_for_their_turn(process):
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, ["red-1", "blue-2"])
    page = await sam.get(f"/avatar?next=/t/{code}")
    back = page.soup.select_one("main > a")
    assert (back.text, back["href"]) == ("Back to the table", f"/t/{code}")
    assert "It is your turn" in page.soup.select_one("#meanwhile").text


async def invitation(process, **settings):
    host, *guests = [await wearing(process, it) for it in ("lion", "owl", "pig")]
    code = await host.host(name="Ann", **settings)
    for guest in guests:
        await guest.join(code, "Bartholomew", **settings)
    return await process.browser().page(code)


async def test_an_invitation_shows_the_host_and_the_faces_but_not_the_names_of_the_rest(process):
    page = await invitation(process)
    assert [it["data-avatar"] for it in page.soup.select("[data-avatar]")] == ["lion", "owl", "pig"]
    assert ("2 others are here" in page.words, "Bartholomew" in page.text) == (True, False)


async def test_an_invitation_says_nothing_of_the_people_behind_a_password(process):
    page = await invitation(process, password="open sesame")
    assert [it for it in ("data-avatar", "Ann", "are here") if it in str(page.soup)] == []
