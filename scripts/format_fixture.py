"""Make the database that shows that later builds can still read this build's format.

Run `python -m scripts.format_fixture` once for each new format, and keep the older files.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from tests.storage.test_formats import FOLDER, PASSWORD, play
from tests.support.parents import Event, standings, win
from tests.support.process import FakeClock, Process
from tests.support.surface import released_format
from uno.storage.backup import back_up
from uno.storage.formats import FORMAT

TABLES = [
    {"mode": "normal", "rule": ["stacking", "challenge", "seven_zero"], "target_score": 500},
    {"mode": "no_mercy", "title": "Friday", "turn_seconds": 60},
    {"mode": "flip", "private": "on"},
]
_MOVES = 8


async def fill(process):
    people = {name: process.browser() for name in ("Ann", "Bob")}
    ann, bob = people.values()
    for name, person in people.items():
        assert (await person.post("/signup", username=name, password=PASSWORD)).status == 303

    finished = await ann.host(turn_seconds=0)
    await bob.join(finished)
    await ann.post(f"/t/{finished}/start")
    table = await play(process, finished, [ann, bob])
    noted = {"replay": table.round_id, "hands": {}}

    for options in TABLES:
        code = await ann.host(**{"turn_seconds": 0} | options)
        await bob.join(code)
        await ann.post(f"/t/{code}/bots")
        await ann.post(f"/t/{code}/start")
        await process.browser().join(code, "Watcher")
        await bob.post(f"/t/{code}/chat", phrase=0)
        assert (await play(process, code, [ann, bob], _MOVES)).running
        noted["hands"][code] = {}
    code = await ann.host(turn_seconds=0, rule="open_partners")
    await bob.join(code)
    await process.browser().join(code, role="screen")
    await process.browser().join(code, "Sitter", role="watch")
    for path in ("bots", "bots", "help", "start"):
        assert (await ann.post(f"/t/{code}/{path}", target=2)).status == 303
    noted["hands"][code] = {}
    noted |= await fill_a_club(process)
    noted["set_tables"] = await fill_set_tables(ann, bob)
    for code, hands in noted["hands"].items():
        for name, person in people.items():
            hands[name] = sorted((await person.page(code)).hand())
    return noted


async def fill_set_tables(ann, bob):
    """A lesson with a topic learnt, a daily deal, and a Play now table where Ann has muted Bob."""
    codes = {path: (await ann.post(path)).code for path in ("/learn", "/daily", "/play")}
    assert (await ann.act(codes["/learn"], action="play", card="red-2")).status == 204
    assert (await bob.post("/play")).code == codes["/play"]
    assert (await ann.post(f"/t/{codes['/play']}/mute", target=2, on=1)).status == 303
    return codes


async def fill_a_club(process):
    """With a round in its standings, and a tournament that is half-way through its first heat."""
    founder = process.browser()
    await founder.post("/login", username="Ann", password=PASSWORD)
    await founder.post("/clubs", title="Thursday", rule="stacking")
    event = await Event.open(process, 8, founder, club="thursday", heats=2)
    await event.order("start")
    await win(process, await event.table_of("Bo"), event["Bo"], "Bo")
    return {"club": standings(await founder.get("/c/thursday")), "tournament": event.path}


async def main():
    if released_format() == FORMAT:
        sys.exit(f"Format {FORMAT} has been released, so its fixture must stay as it is.")
    with tempfile.TemporaryDirectory() as folder:
        address = f"sqlite:///{Path(folder) / 'uno.db'}"
        process = await Process.start(address, FakeClock(), bot_delay_seconds=0, rate_limits=False)
        try:
            noted = await fill(process)
        finally:
            await process.stop()
        made = FOLDER / f"{FORMAT}.db"
        made.unlink(missing_ok=True)
        back_up(address, made)
        made.with_suffix(".json").write_text(json.dumps(noted, indent=2) + "\n")
        print(f"Wrote {made}")


if __name__ == "__main__":
    asyncio.run(main())
