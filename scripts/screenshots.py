"""Take screenshots of a real server. With no argument, remake the README's.

The other sets are contact sheets in `screenshots/`, for looking over after a change.
"""

import argparse
import io
import itertools
import tempfile
from collections import defaultdict
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.support import moments as big
from e2e.support import staging, tour
from e2e.support.chromium import launch
from e2e.support.faces import show_every_face
from e2e.support.film import hold_time, receive
from e2e.support.hands_on import sit
from e2e.support.layout import (
    LONG_NAMES,
    SCREENS,
    faults,
    near_the_target,
    resize,
    set_table,
    set_text_size,
)
from e2e.support.parents import finish_tables, open_tournament
from e2e.support.plain import PlainPlayer
from e2e.support.server import Server
from e2e.support.visitor import DESKTOP, PHONE, TV, Visitor
from uno.table.match import share_scores

SHEET_WIDTH = 2000
WALKS = {walk.__name__: walk for walk in tour.WALKS}


def shot(visitor, **options):
    return Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled", **options)))


def film(server, visitor, move, frames, ms):
    """The frames that follow someone's move, `ms` apart."""
    page, session = visitor.page, hold_time(visitor)
    receive(server, visitor, move)
    taken = []
    for _ in range(frames):
        for _ in range(ms // 20):
            page.evaluate("wind(20)")
        taken.append(Image.open(io.BytesIO(page.screenshot())))
    session.detach()
    return taken


def sheet(images, path, across=None, gap=16):
    width, height = (max(it.size[side] for it in images) + gap for side in (0, 1))
    across = min(len(images), across or max(3, SHEET_WIDTH // width))
    down = -(-len(images) // across)
    whole = Image.new("RGB", (width * across - gap, height * down - gap), "#17122b")
    for place, image in enumerate(images):
        whole.paste(image, (width * (place % across), height * (place // across)))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    whole.save(path, quality=88)


def normal_table(server, visitor):
    mine = "red-2 red-skip yellow-7 green-4 blue-9 blue-draw2 wild"
    hands = [mine, *staging.dealt("normal", [5, 0, 8])]
    hands[2] = "blue-3 green-6"
    hands[3] += " blue-7"
    sit(server, visitor, hands, names=tour.NAMES, top="blue-5", turn=2)
    staging.act(server, visitor.code, "C uno", "C blue-3", "D blue-7")


def no_mercy_table(server, visitor):
    mine = "red-0 red-draw4 yellow-7 yellow-skip-everyone green-discard-all blue-3 wild-draw10"
    hands = [mine, *staging.dealt("no_mercy", [6, 12, 2, 9, 17, 4], seed=12)]
    for seat, card in enumerate(["blue-4", "blue-8", "green-8", "green-draw2", "yellow-draw2"], 1):
        hands[seat] += f" {card}"
    hands[6] += " red-draw4"
    sit(server, visitor, hands, "no_mercy", tour.NAMES, top="blue-5", turn=1)
    moves = ("B blue-4", "C blue-8", "D green-8", "E green-draw2", "F yellow-draw2", "G red-draw4")
    staging.act(server, visitor.code, *moves)


def flip_table(server, visitor):
    hands = tour.turned_over(staging.dealt("flip", [7, 8, 4, 6], seed=12))
    deck = "purple-2/yellow-3 " * 41
    sit(server, visitor, hands, "flip", tour.NAMES, top="teal-6/green-8", deck=deck)


def moving_picture(server, visitor):
    mine = "red-0 yellow-7 green-discard-all blue-3 blue-8 wild-draw6 red-skip"
    hands = [mine, *staging.dealt("no_mercy", [6, 5, 4], seed=12)]
    hands[2] += " green-draw2"
    hands[3] += " red-draw4"
    hands[1] = "blue-1 yellow-3 green-4 red-6 blue-9 yellow-5"
    sit(server, visitor, hands, "no_mercy", tour.NAMES, top="green-5", turn=2)
    moves = {"C green-draw2": 14, "D red-draw4": 18, "A wild-draw6 red": 18, "B draw": 34}
    frames = [it for move, count in moves.items() for it in film(server, visitor, move, count, 60)]
    options = {"save_all": True, "append_images": frames[1:], "loop": 0, "quality": 60}
    frames[0].save("docs/images/stack.webp", duration=[60] * (len(frames) - 1) + [1500], **options)


def readme(server, browser, _):
    tall = PHONE | {"viewport": {"width": 360, "height": 690}, "device_scale_factor": 1.5}
    phone, phones = Visitor(browser, server.url, tall), []
    for arrange in (normal_table, no_mercy_table, flip_table):
        arrange(server, phone)
        phone.page.reload()
        phones.append(shot(phone))
    sheet(phones, "docs/images/phones.webp")
    moving_picture(server, Visitor(browser, server.url, tall | {"device_scale_factor": 1}))
    desktop = Visitor(browser, server.url, DESKTOP)
    no_mercy_table(server, desktop)
    staging.rewrite(server, desktop.code, staging.with_people)
    desktop.context.request.post(f"/t/{desktop.code}/chat", form={"text": "Are you sure, Sofia?"})
    desktop.page.reload()
    sheet([shot(desktop)], "docs/images/desktop.webp")
    sheet([shot(on_a_screen(server, browser)).resize((1280, 720))], "docs/images/screen.webp")
    sheet(
        [shot(on_a_projector(server, browser)).resize((1280, 720))], "docs/images/tournament.webp"
    )


def on_a_projector(server, browser):
    names = [*tour.NAMES, "Noor", "Emil", "Rosa", "Tariq", "Ines", "Hugo"]
    organiser, path, _ = open_tournament(server, 0, heats=3)
    entrants = [PlainPlayer(server.url) for _ in names]
    for player, name in zip(entrants, names, strict=True):
        player.post(f"{path}/join", name=name)
    organiser.post(f"{path}/start")
    finish_tables(server, path, entrants)
    organiser.post(f"{path}/next")
    finish_tables(server, path, entrants[-1:])
    projector = Visitor(browser, server.url, TV)
    projector.page.goto(f"{path}?screen=1")
    return projector


def on_a_screen(server, browser):
    phone, hands = Visitor(browser, server.url, PHONE), staging.dealt("normal", [5, 3, 1, 8, 4, 6])
    for seat, card in enumerate(["blue-7", "blue-skip", "", "blue-draw2"]):
        hands[seat] += f" {card}"
    sit(server, phone, hands, names=tour.NAMES, top="blue-5", rules=["partners"])
    staging.rewrite(server, phone.code, lambda it: share_scores(near_the_target(it)))
    staging.act(server, phone.code, "A blue-7", "B blue-skip", "D blue-draw2")
    screen = Visitor(browser, server.url, TV).be_the_screen(phone.code)
    screen.page.wait_for_selector("body:not([data-ui-in-use])")
    return screen


def tv(server, browser, chosen):
    """A shared screen's scenes, at half size."""
    for names in (tour.NAMES[:4], LONG_NAMES):
        screen = Visitor(browser, server.url, TV, locale=chosen.language)
        images = [shot(screen).reduce(2) for _ in tour.shared_screen(server, screen, names)]
        sheet(images, f"screenshots/tv-{len(names)}.png", across=2)


def layouts(server, browser, chosen):
    """Every size of table and hand. Prints whatever overlaps or is clipped."""
    visitor, images = Visitor(browser, server.url, locale=chosen.language), defaultdict(list)
    for mode, seats, cards in itertools.product(("no_mercy", "flip"), (2, 4, 10), (1, 7, 24)):
        set_table(server, visitor, mode, seats, cards, LONG_NAMES)
        for screen in chosen.screens:
            resize(visitor, SCREENS[screen])
            images[f"{screen}-{mode}"].append(shot(visitor))
            for fault in faults(visitor):
                print(f"{screen}, {mode}, {seats} seats, {cards} cards: {fault}")
    for name, taken in images.items():
        sheet(taken, f"screenshots/{name}.png")


def scenes(server, browser, chosen):
    """Every page, sheet, picker and notice."""
    for screen in chosen.screens:
        device = {"viewport": SCREENS[screen]}
        visitor = Visitor(browser, server.url, device, locale=chosen.language)
        set_text_size(visitor, chosen.text)
        images = [shot(visitor) for name in chosen.walks for _ in WALKS[name](server, visitor)]
        for first in range(0, len(images), 15):
            sheet(images[first : first + 15], f"screenshots/{screen}-scenes-{first // 15 + 1}.png")
        visitor.context.close()


def moments(server, browser, chosen):
    """Each big moment, frame by frame."""
    for screen in chosen.screens:
        visitor, images = Visitor(browser, server.url, {"viewport": SCREENS[screen]}), []
        for moment in big.MOMENTS.values():
            big.set_up(server, visitor, moment)
            images += film(server, visitor, moment.move, 8, 200)
        for first in range(0, len(images), 24):
            path = f"screenshots/{screen}-moments-{first // 24 + 1}.png"
            sheet(images[first : first + 24], path, across=8, gap=4)
        visitor.context.close()


def faces(server, browser, _):
    """Every card of the three decks."""
    visitor = Visitor(browser, server.url, {"viewport": {"width": 1400, "height": 900}})
    show_every_face(visitor)
    sheet([shot(visitor, full_page=True)], "screenshots/faces.png")


def main():
    sets = {it.__name__: it for it in (readme, layouts, scenes, tv, moments, faces)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["readme"], help=", ".join(sets))
    parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS))
    parser.add_argument("--walks", nargs="+", choices=WALKS, default=list(WALKS), help="of scenes")
    parser.add_argument("--language", default="en")
    parser.add_argument("--text", type=int, default=100, help="the text size of scenes, in percent")
    chosen = parser.parse_args()
    if unknown := set(chosen.sets) - set(sets):
        parser.error(f"there is no set called {unknown.pop()}")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, BOT_DELAY_SECONDS=3600, RATE_LIMITS=False) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name in chosen.sets:
            sets[name](server, browser, chosen)


if __name__ == "__main__":
    main()
