"""Where a move's time goes: py-spy's samples of a saturated server, sorted into stages."""

import asyncio
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

_OTHER = "Event loop, task switches and upkeep"
# A sample goes to the first stage that has a frame in its stack.
_STAGES = {
    "Writing to sockets": r"write \(asyncio/streams",
    "Four views of the table": r"table_view \(",
    "Cutting views into regions, and rendering those that changed": r"\(uno/web/render/frames",
    "Applying the command": r"\(uno/table/apply",
    "Encoding the snapshot and the log entry": r"columns \(|_log_entry \(",
    "The commit, in SQLAlchemy and aiosqlite": r"sqlalchemy/|aiosqlite/|\(uno/storage/",
    "Our handler: the guards, the cookie and the form": r"uno/web/(security|routes/commands)",
    "Quart: routing, contexts and hooks": r"\(quart/app|_create_request_from_scope",
    "Hypercorn and h11": r"h11/|app_send \(|\(hypercorn/protocol/",
}


async def shares(running, seconds):
    """Each stage's share of the samples in which a thread was running Python."""
    spy = shutil.which("py-spy", path=Path(sys.executable).parent)
    with tempfile.TemporaryDirectory() as folder:
        stacks = Path(folder, "stacks")
        options = f"record --gil --function --format raw --rate 100 -d {seconds}"
        spying = await asyncio.create_subprocess_exec(
            *(spy, *options.split(), "-p", str(running.server.process.pid), "-o", stacks),
            stdout=asyncio.subprocess.DEVNULL,
        )
        await running.saturate(seconds)
        if await spying.wait():
            return {}
        found = _sorted_into_stages(stacks)
    return {stage: found[stage] / found.total() for stage in [*_STAGES, _OTHER]}


def _sorted_into_stages(stacks):
    found = Counter()
    for line in stacks.read_text().splitlines():
        stack, _, count = line.rpartition(" ")
        matching = (stage for stage, pattern in _STAGES.items() if re.search(pattern, stack))
        found[next(matching, _OTHER)] += int(count)
    return found
