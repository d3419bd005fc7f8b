"""The daily deal, from the home page to a shared result."""

from e2e.support import staging
from e2e.support.visitor import OVER, PHONE
from e2e.test_access import violations


def test_the_daily_deal_is_played_shared_and_in_the_record(visit, still):
    sam = visit(PHONE, still.url, permissions=["clipboard-read"])
    sam.page.add_init_script("delete Navigator.prototype.share")
    sam.page.clock.install()
    sam.page.goto("/")
    sam.page.get_by_role("link", name="Daily deal").click()
    sam.page.wait_for_selector("#deal")
    assert violations(sam) == []
    sam.page.fill("[name=name]", "Sam")
    sam.page.keyboard.press("Enter")
    sam.page.wait_for_selector("#hand")

    staging.arrange(still, sam.code, ["red-1", "blue-2", "blue-3"])
    sam.page.reload()
    sam.card("red-1").click()
    sam.page.wait_for_selector(OVER)
    sam.page.locator('#next a[href="/daily"]').click()
    sam.press("Share my result")
    sam.expect(".boast [role=status]").to_have_text("Result copied.")
    heading, result, link = sam.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert heading.startswith("UNO · Daily deal")
    assert result.startswith("🏆 Won in 1 turn")
    assert link == f"{still.url}/daily"
    assert violations(sam) == []

    sam.page.clock.fast_forward("24:00:00")
    sam.expect("#new-deal").to_be_visible()
    sam.page.get_by_role("link", name="My record").click()
    sam.expect("#streaks").to_contain_text("Daily streak")
    assert violations(sam) == []
