"""Each lesson to its end: by reading its words, and by ignoring them."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from e2e.support import layout
from e2e.support.visitor import MY_MOVE, OVER, PHONE, PLAYABLE

MODES = ["normal", "no_mercy", "flip"]
CORNER = {"x": 20, "y": 25}
PLAY = re.compile(r"Play (?P<card>.+?)(?:, and (?:name|swap with) (?P<choice>.+))?")
BUTTONS = {"Draw": "#draw", "Call UNO": "#call button", "Catch": "#catch button"}


def begin(visitor, mode):
    visitor.page.goto("/")
    visitor.page.locator(f'#quick input[value="{mode}"]').check()
    visitor.press("New? Learn to play")
    return visitor


def do_as_told(visitor):
    """Goes by the words alone, and not by the card that is lit."""
    page = visitor.page
    words = page.locator("#do").text_content()
    if play := PLAY.fullmatch(re.sub("[\u2068\u2069]", "", words)):
        card = play["card"].replace("+", "Draw ")
        page.get_by_role("button", name=f"{card}, playable").first.click(position=CORNER)
        if play["choice"]:
            page.locator(".picker:visible").get_by_role("button", name=play["choice"]).click()
    else:
        page.click(next(it for start, it in BUTTONS.items() if words.startswith(start)))
    expect(page.locator("#do").get_by_text(words, exact=True)).to_have_count(0)


@pytest.mark.parametrize(
    ("mode", "scripts"), [*((mode, True) for mode in MODES), ("no_mercy", False)]
)
def test_a_lesson_is_finished_by_following_its_words(visit, mode, scripts):
    sam = begin(visit(PHONE, java_script_enabled=scripts), mode)
    while sam.page.wait_for_selector(f"#do, {OVER}") and not sam.has(OVER):
        do_as_told(sam)
    sam.expect("#status").to_contain_text("You win!")
    sam.expect("#next").to_contain_text("Lesson done")
    sam.press("Play against bots")
    sam.expect("#ask-hint").to_be_visible()


@pytest.mark.parametrize("mode", MODES)
def test_a_lesson_is_finished_by_random_legal_moves(visit, mode):
    sam, rng = begin(visit(), mode), Random(1)
    page = sam.page
    while sam.wait_for_my_move():
        sam.expect("#do").to_be_visible()
        prompt = page.locator(MY_MOVE).first.get_attribute("value")
        choice = rng.choice(
            page.locator(f"{PLAYABLE}, #move button:enabled, #roulette button").all()
        )
        picker = choice.get_attribute("popovertarget")
        choice.click(position=CORNER)
        if picker:
            rng.choice(page.locator(f"#{picker} button[name]").all()).click()
        page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")
    sam.expect("#next").to_contain_text("Still to try")


def test_a_lesson_fits_every_screen_and_is_left_with_one_tap(visit, still):
    sam = visit(url=still.url, locale="de")
    sam.page.goto("/learn")
    sam.press("Flip lernen")
    for screen in layout.SCREENS.values():
        layout.resize(sam, screen)
        assert (
            layout.faults(sam, 'keepApart(all("#coach, #status, #hand, .seat, #discard"));') == []
        )
    sam.press("Lektion verlassen")
    sam.page.wait_for_url("**/learn")
