"""A club from its founding to its first standings, with scripts and without."""

from secrets import token_hex

import pytest

from e2e.support.parents import give_last_card
from e2e.support.visitor import OVER, PHONE


@pytest.mark.parametrize("scripts", [True, False])
def test_a_club_is_founded_and_plays_an_evening(visit, still, scripts):
    rosa, sam = (visit(PHONE, still.url, java_script_enabled=scripts) for _ in range(2))
    word = token_hex(4)
    rosa.page.goto("/")
    rosa.page.get_by_role("link", name="Clubs").click()
    rosa.page.get_by_role("link", name="Make an account").click()
    rosa.page.fill("[name=username]", f"rosa_{word}")
    rosa.page.fill("[name=password]", "long enough")
    rosa.press("Sign up")
    rosa.page.fill("[name=title]", f"Thursday {word}")
    rosa.page.keyboard.press("Enter")
    rosa.page.wait_for_selector("#standings")

    sam.page.goto(f"/c/THURSDAY {word}")
    sam.page.fill("[name=name]", "Sam")
    rosa.press("Open the table")
    rosa.page.wait_for_selector("#invite")
    if scripts:
        sam.expect("#present").to_contain_text(f"rosa_{word}")
    sam.page.press("[name=name]", "Enter")
    sam.page.wait_for_selector("#invite")
    rosa.reopen()
    rosa.press("Deal")
    rosa.page.wait_for_selector("#hand")
    give_last_card(still, rosa.code, "Sam")
    sam.reopen()
    sam.card("red-1").click()
    sam.page.wait_for_selector(OVER)
    sam.page.locator("#next").get_by_role("link", name="Standings").click()
    sam.expect("#standings .mine").to_have_attribute("data-wins", "1")
    sam.expect(".race").to_be_visible()
