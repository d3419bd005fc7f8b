"""Back closes what is open, and shows no page as it used to be."""

from secrets import token_hex

import pytest

from e2e.support.hands_on import others_move, sit
from e2e.support.plain import PlainPlayer
from e2e.support.staging import act
from e2e.support.visitor import PHONE

HANDS = ["wild red-1 red-2", "red-3 red-4 red-6"]
_NOTE_RESTORES = """addEventListener("pageshow", ({ persisted }) => {
  if (persisted) sessionStorage.restored = location.pathname;
})"""


@pytest.fixture
def sam(visit, still):
    visitor = visit(PHONE, still.url)
    visitor.page.add_init_script(_NOTE_RESTORES)
    visitor.page.goto("/rules")
    return visitor


def back(visitor):
    """Playwright's own way waits for a load, which a restored page never has."""
    visitor.page.evaluate("history.back()")


def restored(visitor):
    """The path of the last page that came out of the back-forward cache."""
    return visitor.page.evaluate("sessionStorage.restored")


def back_leaves_the_table(visitor):
    visitor.page.wait_for_function("() => !history.state")
    back(visitor)
    visitor.expect("h1").to_have_text("How to play")


def elsewhere(visitor, url):
    """The same person, in a way that leaves this browser's cookies and so its cache alone."""
    player = PlainPlayer(url)
    player.http.cookies.update({it["name"]: it["value"] for it in visitor.context.cookies()})
    return player


def test_back_from_a_new_game_offers_the_way_to_it(sam):
    sam.quick()
    code = sam.code
    back(sam)
    sam.expect(f'.resume[href$="{code}"]').to_contain_text("Back to your table")


@pytest.mark.parametrize("path", ["/account", "/profile"])
def test_an_accounts_pages_are_gone_once_it_is_signed_out(sam, still, path):
    name = f"sam_{token_hex(4)}"
    sam.context.request.post("/signup", form={"username": name, "password": "a long password"})
    sam.page.goto(path)
    sam.expect("nav .account").to_have_text(name)
    sam.page.click('nav [href="/rules"]')
    elsewhere(sam, still.url).post("/logout")
    back(sam)
    sam.expect('[action="/login"]').to_be_visible()
    assert restored(sam) == path


def shows_a_new_title_on_return(visitor, path, host, settings):
    visitor.page.goto(path)
    visitor.page.goto("/rules")
    host.post(settings, title="Friday")
    back(visitor)
    visitor.expect(".tags :text('Friday'), [value=Friday]").to_be_visible()


def test_an_invitation_is_as_it_is_now(sam, still):
    """Chromium does not keep this page, because it sets a cookie."""
    priya = PlainPlayer(still.url)
    table = f"/t/{priya.post('/tables', name='Priya', mode='normal').code}"
    shows_a_new_title_on_return(sam, table, priya, f"{table}/settings")


def test_the_settings_are_as_they_are_now(sam, still):
    table = sam.context.request.post("/tables", form={"name": "Sam", "mode": "normal"}).url
    settings = f"{table.removeprefix(still.url)}/settings"
    shows_a_new_title_on_return(sam, settings, elsewhere(sam, still.url), settings)
    assert restored(sam) == settings


def test_a_form_that_is_half_filled_in_is_kept(sam):
    sam.page.goto("/signup")
    sam.page.fill("[name=username]", "samuel")
    sam.page.click('nav [href="/rules"]')
    back(sam)
    sam.page.wait_for_function("() => sessionStorage.restored === '/signup'")
    assert sam.page.evaluate("document.querySelector('[name=username]').value") == "samuel"


@pytest.mark.parametrize(
    "openers", [[".icon.help"], [".icon.log", ".icon.menu"], ["#cards [popovertarget]"]]
)
def test_back_closes_what_is_open_and_then_leaves(sam, still, openers):
    sit(still, sam, HANDS)
    for opener in openers:
        sam.page.click(opener)
    sam.expect("[data-ui-open]").to_be_visible()
    back(sam)
    sam.expect("[data-ui-open]").to_have_count(0)
    others_move(still, sam, "A red-1")
    back_leaves_the_table(sam)


def test_closing_in_any_other_way_leaves_nothing_in_the_history(sam, still):
    sit(still, sam, HANDS)
    for close in (
        lambda: sam.page.keyboard.press("Escape"),
        lambda: sam.press("Close"),
        lambda: sam.page.click("#heading"),
        sam.page.reload,
    ):
        sam.open("menu")
        close()
        sam.expect("#menu").to_be_hidden()
    sam.card("wild").click()
    act(still, sam.code, "A red-1")
    sam.expect(".picker").to_have_count(0)
    back_leaves_the_table(sam)


def test_a_link_in_a_sheet_leaves_nothing_in_the_history(sam, still):
    sit(still, sam, HANDS)
    sam.open("menu")
    sam.page.click("text=Switch device")
    sam.expect("h1").to_have_text("Switch device")
    back(sam)
    sam.expect("#cards").to_be_visible()
    back_leaves_the_table(sam)


def test_back_from_a_first_game_offers_the_way_to_it_with_scripts_off(visit, still):
    sam = visit(PHONE, still.url, java_script_enabled=False)
    sam.page.goto("/")
    sam.page.wait_for_timeout(1100)  # The cookie is stamped to the second.
    sam.page.click("form.quick button")
    sam.page.wait_for_selector("#status")
    sam.page.go_back()
    sam.expect(".resume").to_contain_text("Back to your table")
