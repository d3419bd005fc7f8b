"""Frames, over the stream and by polling."""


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
