"""What people really do around a round: tap twice, block cookies, and wander off to a form."""

import json
from secrets import token_hex
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from e2e.support import staging
from e2e.support.chromium import find
from e2e.support.hands_on import sit
from e2e.support.plain import PlainPlayer
from e2e.support.proxy import Proxy, forgive_the_network
from e2e.support.server import wait_for
from e2e.support.visitor import PHONE
from tests.support.tables import REDS

scripts = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


def tap_twice(visitor, proxy, word, selector):
    """The first answer is still on its way at the second tap, so the browser drops it."""
    button = visitor.page.locator(selector)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot, asked = (box["x"] + 20, box["y"] + 20), proxy.asked.count(word)
    proxy.faults[word] = "buffer"
    visitor.page.mouse.click(*spot)
    wait_for(lambda: proxy.asked.count(word) > asked, "the first post")
    del proxy.faults[word]
    visitor.page.mouse.click(*spot)
    visitor.page.wait_for_selector("#status")
    assert proxy.asked.count(word) == asked + 2


@scripts
def test_opening_a_table_and_signing_up_at_it_can_each_be_tapped_twice(visit, still, scripts):
    with Proxy(still) as proxy:
        sam, name = visit(PHONE, proxy.url, java_script_enabled=scripts), f"sam_{token_hex(4)}"
        sam.page.goto("/")
        tap_twice(sam, proxy, "quick", ".quick .main")
        staging.arrange(still, code := sam.code, [REDS] * 4)
        sam.page.goto(f"/signup?next=/t/{code}")
        sam.page.fill('[name="username"]', name)
        sam.page.fill('[name="password"]', "a long enough password")
        tap_twice(sam, proxy, "signup", "main form .main")
        assert sam.hand() == REDS.split()
        sam.page.goto("/")
        sam.expect(".site-bar .account").to_have_text(name)
        sam.expect("a.resume").to_have_count(1)
        sam.close_tab()
        forgive_the_network(sam)


def test_a_browser_that_blocks_cookies_is_told_so_and_takes_no_seat(browser, still, tmp_path):
    code = PlainPlayer(still.url).post("/tables", name="Priya").code
    (tmp_path / "Default").mkdir()
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocking))
    kind, program = browser.browser_type, find(SimpleNamespace(chromium=browser.browser_type))
    with kind.launch_persistent_context(tmp_path, executable_path=program) as context:
        page = context.new_page()
        page.goto(f"{still.url}/t/{code}")
        page.fill('[name="name"]', "Sam")
        for _ in range(3):
            with page.expect_navigation():
                page.click("main .main")
            assert "Allow cookies" in page.inner_text(".problem")
        assert page.input_value('[name="name"]') == "Sam"
    assert len(staging.stored(still, code).members) == 1


@scripts
def test_the_sign_up_page_calls_me_back_for_my_turn_and_keeps_what_i_typed(visit, still, scripts):
    sam = visit(PHONE, still.url, java_script_enabled=scripts)
    code = sam.context.request.post("/quick", form={"bots": 1}).url.rpartition("/")[2]
    staging.arrange(still, code, [REDS, REDS], turn=1)
    sam.page.goto(f"/signup?next=/t/{code}")
    sam.page.fill('[name="username"]', "half_typed")
    line = (sam.page if scripts else sam.page.frame_locator("iframe")).locator(".meanwhile a")
    expect(line).to_contain_text("Play goes on")
    staging.act(still, code, "B red-1")
    expect(line).to_contain_text("It is your turn")
    sam.expect('[name="username"]').to_be_focused()
    sam.expect('[name="username"]').to_have_value("half_typed")
    line.click()
    sam.expect("#status.me").to_be_visible()


def test_typed_chat_is_turned_off_with_a_word_and_my_line_is_kept(visit, still):
    host, sam = PlainPlayer(still.url), visit(PHONE, still.url)
    table = f"/t/{host.post('/tables', name='Priya', private=1).code}"
    sam.join(table, "Sam").open("chat")
    sam.page.fill("#say [name=text]", "half a li")
    host.post(f"{table}/free-text", on=0)
    sam.expect("#news").to_have_text("Priya turned typed chat off.")
    sam.expect("#news div").to_be_visible()
    sam.expect("#typing-off").to_be_in_viewport()
    host.post(f"{table}/free-text", on=1)
    sam.expect("#say [name=text]").to_be_visible()
    sam.expect("#say [name=text]").to_have_value("half a li")


@pytest.mark.parametrize("mode", ["normal", "flip"])
def test_a_namesakes_number_is_not_cut_off_at_a_full_table(visit, still, mode):
    sam = visit(PHONE, still.url)
    names = ["Sam", "Christopher", *(f"Christopher {it}" for it in range(2, 10))]
    sit(still, sam, staging.dealt(mode, [7] * 10), mode, names)
    last_letters_show = """(names) => names.map((name) => {
      const range = document.createRange(), box = name.closest("li").getBoundingClientRect();
      range.selectNode(name.lastChild);
      const tail = range.getBoundingClientRect();
      return tail.left >= box.left && tail.right <= box.right;
    })"""
    assert sam.page.locator(".seat b").evaluate_all(last_letters_show).count(True) >= 8


@scripts
def test_a_preset_lists_the_rules_that_the_chosen_mode_will_save(visit, still, scripts):
    sam = visit(PHONE, still.url, java_script_enabled=scripts)
    sam.page.goto("/")
    way = sam.page.locator("details.way").first
    way.locator("summary").first.click()
    way.locator('[name="preset"]').select_option("cut_throat")
    listed = way.locator("[data-preset]:visible")
    expect(listed).to_have_text("Challenge, Draw until it fits, The last card bites")
    way.locator('[value="no_mercy"]').check()
    expect(listed).to_have_text("The last card bites")
    way.locator(".main").click()
    sam.expect("#invite .house-rule").to_have_text(["The last card bites"])
