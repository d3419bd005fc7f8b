"""`python -m bench.load [PART]…` prints one table, and redraws the plot once it has both halves."""

import gc
import json
import os
import platform
import resource
import sys

import uvloop
from matplotlib.figure import Figure

from bench.load.parts import PARTS, plotted
from bench.load.rig import ROOT

KEPT = ROOT / "bench" / "plotted.json"
"""So that the two parts that are plotted can be run apart."""


def plot(path):
    figure = Figure(figsize=(9, 3), layout="constrained")
    bars, line = figure.subplots(1, 2)
    colors = ["#6a48e0" if name == "product" else "#b9b1d6" for name in plotted["cpu"]]
    drawn = bars.barh(list(plotted["cpu"]), list(plotted["cpu"].values()), color=colors)
    bars.bar_label(drawn, fmt="%.2f", padding=3)
    bars.set(title="CPU per move at saturation", xlabel="ms", xmargin=0.15)
    bars.invert_yaxis()
    line.plot([tick / 6 for tick in range(1, len(plotted["soak"]) + 1)], plotted["soak"], "#6a48e0")
    line.set(title="Memory as tables open and close", xlabel="minutes", ylabel="MiB")
    line.set_ylim(0, max(plotted["soak"]) * 1.2)
    for axes in (bars, line):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


async def main(names):
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Figure | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    for name in names:
        async for figure, value, *verdict in PARTS[name]():
            target, met = (verdict[0], "yes" if verdict[1] else "**no**") if verdict else ("", "")
            print(f"| {figure} | {value} | {target} | {met} |", flush=True)
    if plotted:
        earlier = json.loads(KEPT.read_text()) if KEPT.exists() else {}
        plotted.update(earlier | plotted)
        KEPT.write_text(json.dumps(plotted))
    if {"cpu", "soak"} <= set(plotted):
        plot(ROOT / "docs" / "images" / "performance.png")


if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part {unknown.pop()!r}. Choose from: {', '.join(PARTS)}")
_, most = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536) if most > 0 else 65_536, most))
# The driver's own pauses would be counted against the servers.
gc.freeze()
gc.set_threshold(200_000, 50, 100)
uvloop.run(main(sys.argv[1:] or list(PARTS)))
