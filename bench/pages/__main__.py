"""Print every budget of the pages beside what a real browser measures."""

import argparse
import tempfile
from statistics import median
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from bench.pages import endurance, lighthouse, speed, weight
from e2e.support.chromium import launch
from e2e.support.server import Server
from uno.engine.rules import Mode


class Row(NamedTuple):
    what: str
    measured: float
    budget: float
    note: str = ""
    at_least: bool = False

    @property
    def met(self):
        return self.measured >= self.budget if self.at_least else self.measured <= self.budget

    def __str__(self):
        budget = f"{'≥' if self.at_least else '≤'} {self.budget:,}"
        verdict = "met" if self.met else "MISSED"
        return _line(self.what, f"{self.measured:,g}", budget, f"{verdict:<7}{self.note}")


def _line(what, measured, budget, verdict):
    return f"{what:<58}{measured:>9}{budget:>10}  {verdict}".rstrip()


def weights(playwright, folder):
    with Server(folder, BOT_DELAY_SECONDS=1) as server, launch(playwright) as browser:
        for worker, what in ((False, "first visit to first card"), (True, "with the offline page")):
            # Each bot that moves before the visitor adds about a kilobyte.
            visits = [weight.first_card(browser, server, worker=worker) for _ in range(7)]
            sizes = [it.received for it in visits]
            note = f"the most of {len(sizes)} deals; median {median(sizes):,}"
            yield Row(f"Bytes received, {what}", max(sizes), 64_000, note)
        yield Row("Taps to the first card", max(it.taps for it in visits), 2)
        yield Row("Script, gzipped bytes", weight.gzipped_script(browser, server), 25_000)
        for mode in Mode:
            count = weight.elements(browser, server, mode.value)
            yield Row(f"Elements at four seats, as dealt: {mode.value}", count, 300)


def phone(playwright, folder):
    with Server(folder, BOT_DELAY_SECONDS=0.5) as server, launch(playwright) as browser:
        yield Row(
            "Slow phone: first page usable, ms", round(speed.first_page(browser, server)), 2500
        )
        runs = []
        for mode in Mode:
            runs.append(speed.in_play(browser, server, mode.value))
            yield from _slowest(mode.value, runs[-1])
        yield from _shares(speed.pooled(runs))
        yield from _slowest("a Flip", speed.turning_over(browser, server))
        yield from _slowest("a win and a deal", speed.between_rounds(browser, server))


def _shares(timed):
    """Of ordinary play, in all three modes."""
    for what, times, ms, budget in (
        ("frames drawn", timed.layouts, 50, 95),
        ("taps answered", timed.taps, 100, 99),
    ):
        within = sum(it <= ms for it in times)
        share = round(100 * within / len(times), 1)
        note = f"{within} of {len(times)}; median {median(times):.0f} ms"
        yield Row(f"Slow phone: {what} within {ms} ms, %", share, budget, note, at_least=True)
    dropped = f"of {len(timed.plain)}"
    print(_line("Slow phone: frames drawn with effects dropped", sum(timed.plain), "", dropped))


def _slowest(when, timed):
    for what, times, budget in (
        ("tap", timed.taps, 100),
        ("swap", timed.swaps, 50),
        ("swap and layout", timed.layouts, 50),
    ):
        over = sum(it > budget for it in times)
        note = f"median {median(times):.0f}; {over} of {len(times)} over"
        yield Row(f"Slow phone, {when}: slowest {what}, ms", round(max(times)), budget, note)


def sitting(playwright, folder):
    settings = {"BOT_DELAY_SECONDS": 0.06, "RATE_LIMITS": False}
    with Server(folder, **settings) as server, launch(playwright) as browser:
        for mode in Mode:
            seen = endurance.sitting(browser, server, mode.value)
            what, usual = f"500 moves, {mode.value}:", f"median {median(seen.elements):.0f}"
            yield Row(f"{what} layout shift", round(seen.shift, 6), 0, " ".join(seen.shifted))
            yield Row(f"{what} most elements", max(seen.elements), 300, usual)
            yield Row(f"{what} elements gained", seen.more_elements, 0)
            yield Row(f"{what} listeners gained", seen.more_listeners, 0)


def scores(playwright, folder):
    with Server(folder, BOT_DELAY_SECONDS=1) as server:
        reports = lighthouse.reports(playwright, server)
    for name, report in reports.items():
        # Every timing depends on this. Lighthouse warns that a host under 1,000 is too slow.
        print(
            _line(
                f"The host's speed by Lighthouse, {name}",
                round(report["environment"]["benchmarkIndex"]),
                "",
                "",
            )
        )
        for key, category in report["categories"].items():
            if (name, key) == ("table", "seo"):  # `robots.txt` keeps crawlers from tables.
                continue
            score, budget = round(category["score"] * 100), 100 if key == "accessibility" else 95
            failed = " ".join(lighthouse.failed_audits(report, category)) if score < 100 else ""
            yield Row(f"Lighthouse, {name}: {key}", score, budget, failed, at_least=True)


def main():
    parts = {it.__name__: it for it in (weights, phone, sitting, scores)}
    parser = argparse.ArgumentParser(prog="python -m bench.pages", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    chosen = parser.parse_args().only
    print(_line("At 360 by 560", "Measured", "Budget", ""))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name in chosen:
            for row in parts[name](playwright, folder):
                print(row, flush=True)


if __name__ == "__main__":
    main()
