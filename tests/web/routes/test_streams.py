"""Frames, over the stream and by polling."""

import asyncio

import pytest

from tests.support.tables import REDS, ask, gather
from uno.table.commands import Close, Leave
from uno.web.routes.streams import event


async def test_a_stream_starts_whole_and_then_sends_only_what_changed(process):
    sam = process.browser()
    code = await sam.quick(bots=3)
    await process.arrange(code, ["red-1 blue-2 blue-3", "red-2 red-3", "red-4", "red-6"])
    async with sam.stream(code) as stream:
        assert (await stream.frame()).hand() == ["red-1", "blue-2", "blue-3"]
        assert (await sam.act(code, action="play", card="red-1")).status == 204
        frame = await stream.frame()
    sent = {region["id"] for region in frame.soup.find_all(recursive=False)}
    assert {"hand", "discard", "status"} <= sent
    assert not sent & {"stage", "deck", "s1", "s2", "s3", "chat", "menu"}
    assert int(frame.headers["id"]) == (await process.table(code)).version


async def test_a_page_that_is_up_to_date_is_sent_only_the_clock_and_then_the_changes(
    process, clock
):
    code, ann, _ = await gather(process, hands=[REDS, REDS], turn_seconds=30)
    shown = (await ann.page(code)).soup.body["data-edition"]
    await clock.advance(7)
    async with ann.stream(code, f"?shown={shown}") as stream:
        first = await stream.frame()
        await ann.act(code, action="play", card=REDS.split()[0])
        second = await stream.frame()
    assert [it["id"] for it in first.soup.find_all(recursive=False)] == [
        "notice",
        "news",
        "countdown",
    ]
    assert first.soup.find(id="countdown").get_text() == "23 s"
    assert second.hand() == REDS.split()[1:]
    assert not second.soup.find(id="stage")


@pytest.mark.parametrize("shown", ["{older}.{build}", "{version}.0123456789", "", "%00%ff"])
async def test_any_other_page_is_sent_a_whole_frame(process, shown):
    code, ann, _ = await gather(process, deal=True)
    version, build = (await ann.page(code)).soup.body["data-edition"].split(".")
    query = "?shown=" + shown.format(version=version, older=int(version) - 1, build=build)
    async with ann.stream(code, query) as stream:
        assert (await stream.frame()).soup.find(id="stage")


async def test_a_stream_is_unbuffered_and_its_heartbeats_have_no_id(process, clock):
    code, ann = await gather(process, 1)
    async with ann.stream(code) as stream:
        await stream.frame()
        headers = stream.connection.headers
        assert headers["Content-Type"].startswith("text/event-stream")
        assert headers["X-Accel-Buffering"] == "no"
        await clock.advance(15)
        assert await stream.event() == {"event": "ping", "data": ""}


async def test_the_stream_of_someone_who_is_removed_ends(process):
    code, ann, bo = await gather(process, deal=True)
    async with bo.stream(code) as stream:
        await stream.frame()
        await ask(ann, code, "kick", target=2)
        assert await stream.news() == {"event": "gone", "data": ""}
        assert await stream.news() is None


async def test_a_reconnect_shows_the_time_that_is_really_left(process, clock):
    code, ann, bo = await gather(process, hands=[REDS, REDS], turn_seconds=30)
    for browser, left in [(ann, "23 s"), (ann, "16 s"), (bo, "9 s")]:
        await clock.advance(7)
        async with browser.stream(code) as stream:
            assert (await stream.frame()).soup.find(id="countdown").get_text() == left


async def test_markup_and_line_breaks_stay_text_everywhere(process):
    name, nasty = '<u>"\r\n&lt;%s{{1}}', "</p><u id=x>\n\nid: 9\rdata: '\u2028%(a)s"
    code, ann, bo = await gather(process, name=name, title=nasty, mode="no_mercy")
    replies = [await process.browser().get(path) for path in ("/", "/lobby", f"/t/{code}")]
    await ask(ann, code, "settings", private=1)
    replies += [await ann.get(path) for path in ("/", f"/t/{code}/settings", f"/t/{code}/menu")]
    async with bo.stream(code) as stream:
        await stream.frame()
        await ask(ann, code, "chat", text=nasty)
        frame = await stream.frame()
        assert frame.headers.keys() == {"id", "data"}
        assert int(frame.headers["id"]) == (await process.table(code)).version
        assert frame.soup.bdi.get_text() == " ".join(nasty.split())
        assert frame.soup.b.get_text() == " ".join(name.split())
    await ask(ann, code, "start")
    await process.arrange(code, ["red-1 red-2", "red-7 red-3 red-4"])
    for who, card in [(ann, "red-1"), (bo, "red-3"), (ann, "red-2")]:
        assert (await who.act(code, action="play", card=card)).status == 204
        replies += [await bo.page(code), await bo.get(f"/t/{code}/poll")]
    for reply in replies:
        assert (reply.status, "&lt;u" in reply.text, reply.soup.select("u")) == (200, True, [])


def test_no_line_break_in_a_frame_can_start_a_field_or_an_event():
    assert (
        event(3, "a\n\nid: 9\rb\r\nc")
        == b"id: 3\ndata: a\ndata: \ndata: id: 9\ndata: b\ndata: c\n\n"
    )


async def polling(process, browser, code):
    """A poll for the next version, once it has begun to wait."""
    room = await process.service.tables.find(code)
    poll = asyncio.create_task(browser.get(f"/t/{code}/poll?after={room.table.version}"))
    while not (room.watchers or poll.done()):
        await process.table(code)
    assert not poll.done()
    return poll


async def test_a_poll_answers_with_a_whole_frame_as_soon_as_there_is_a_newer_version(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    version = (await process.table(code)).version
    assert (await bo.get(f"/t/{code}/poll?after=0")).headers["X-Version"] == str(version)
    poll = await polling(process, bo, code)
    await ask(ann, code, "chat", phrase=0)
    reply = await poll
    assert (reply.headers["X-Version"], reply.hand()) == (str(version + 1), REDS.split())


async def test_a_quiet_poll_ends_empty_and_a_bad_one_is_refused(process, monkeypatch):
    monkeypatch.setattr("uno.web.routes.polls.POLL_SECONDS", 0)
    code, ann = await gather(process, 1)
    assert (await ann.get(f"/t/{code}/poll?after=1")).status == 204
    assert (await ann.get(f"/t/{code}/poll?after=soon")).status == 400


@pytest.mark.parametrize(("command", "answer"), [(Leave, 403), (lambda _: Close(), 410)])
async def test_a_waiting_poll_learns_that_its_seat_is_gone(process, command, answer):
    code, _, bo = await gather(process)
    poll = await polling(process, bo, code)
    room = await process.service.tables.find(code)
    await process.service.tables.submit(room, command(room.table.members[1].player))
    assert (await poll).status == answer
