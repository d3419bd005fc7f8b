"""Take screenshots of a real server: the README's, or with `--all` every layout's extremes.

`--all` writes contact sheets to `screenshots/`, and prints whatever overlaps or is clipped.
"""

import io
import itertools
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e import staging
from e2e.chromium import launch
from e2e.layout import LONG_NAMES, SCREENS, faults, set_table
from e2e.server import Server
from e2e.visitor import DESKTOP, PHONE, Visitor


def shot(visitor, **options):
    return Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled", **options)))


def sheet(images, path, across, gap=16):
    width, height = (max(it.size[side] for it in images) + gap for side in (0, 1))
    down = -(-len(images) // across)
    whole = Image.new("RGB", (width * across - gap, height * down - gap), "#17122b")
    for place, image in enumerate(images):
        whole.paste(image, (width * (place % across), height * (place // across)))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    whole.save(path, quality=88)


def showcase(server, visitor, mode):
    sizes = {"normal": [7, 5, 2, 8], "no_mercy": [13, 6, 12, 3, 9, 17, 4], "flip": [6, 8, 4, 7]}
    hands = staging.dealt(mode, sizes[mode], seed=12)
    top = {"normal": "red-7", "no_mercy": "blue-draw4", "flip": "teal-6/green-8"}[mode]
    if mode == "flip":
        hands = [" ".join("/".join(c.split("/")[::-1]) for c in it.split()) for it in hands]
    visitor.quick(mode, len(hands) - 1)
    deck = "purple-2/yellow-3 " * 41 if mode == "flip" else "red-1 " * 58
    staging.arrange(server, visitor.code, hands, top=top, deck=deck)
    visitor.page.reload()
    return shot(visitor)


def readme(server, browser):
    tall = PHONE | {"viewport": {"width": 360, "height": 690}, "device_scale_factor": 1.5}
    phone = Visitor(browser, server.url, tall)
    phones = [showcase(server, phone, mode) for mode in ("normal", "no_mercy", "flip")]
    sheet(phones, "docs/images/phones.webp", 3)
    desktop = showcase(server, Visitor(browser, server.url, DESKTOP), "no_mercy")
    sheet([desktop], "docs/images/desktop.webp", 1)


def every_layout(server, browser):
    for (name, screen), mode in itertools.product(SCREENS.items(), ("no_mercy", "flip")):
        visitor, images = Visitor(browser, server.url, {"viewport": screen}), []
        for seats, cards in itertools.product((2, 4, 10), (1, 7, 24)):
            set_table(server, visitor, mode, seats, cards, LONG_NAMES)
            images.append(shot(visitor))
            for fault in faults(visitor):
                print(f"{name}, {mode}, {seats} seats, {cards} cards: {fault}")
        sheet(images, f"screenshots/{name}-{mode}.png", 5 if screen["width"] < 400 else 3)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, BOT_DELAY_SECONDS=3600, RATE_LIMITS=False) as server,
        sync_playwright() as playwright,
    ):
        (every_layout if "--all" in sys.argv else readme)(server, launch(playwright))


if __name__ == "__main__":
    main()
