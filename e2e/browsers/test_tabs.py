"""A browser allows six connections to a host, however many tabs it has."""

from e2e.support import staging
from e2e.support.hands_on import sit
from e2e.support.server import wait_for
from e2e.support.visitor import PHONE

HANDS = ["red-1 red-2 red-7 red-8", "red-3 red-4 red-6"]
# Tabs with no window are all on show, so the tests say which are hidden.
_WATCH = """
  window.streams = [];
  window.EventSource = class extends EventSource {
    constructor(url) { streams.push(super(url)); }
  };
  window.isStreaming = () => streams.some((it) => it.readyState === EventSource.OPEN);
  window.hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  };
"""


def seated(visit, still):
    sam = visit(PHONE, still.url)
    sam.context.add_init_script(_WATCH)
    return sit(still, sam, HANDS)


def another_tab(visitor):
    tab = visitor.new_tab()
    tab.goto(visitor.page.url)
    until_streaming(tab)
    return tab


def until_streaming(tab, wanted=True):
    tab.wait_for_function("(wanted) => isStreaming() === wanted", arg=wanted, polling=50)


def test_eight_tabs_that_open_together_each_load_keep_up_and_play(visit, still):
    sam = seated(visit, still)
    tabs = [sam.page, *(sam.new_tab() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(sam.page.url, wait_until="commit")
    for tab in tabs:
        tab.wait_for_load_state()
    wait_for(lambda: sum(tab.evaluate("isStreaming()") for tab in tabs) == 2, "two streams")
    staging.act(still, sam.code, "A red-1", "B red-3")
    for tab in tabs:
        tab.wait_for_selector('#discard [data-card="red-3"]')
    sam.card("red-2").tap()
    until_streaming(sam.page)
    tabs[-1].wait_for_selector('#discard [data-card="red-2"]')
    sam.expect("#banner").to_be_empty()


def test_a_window_on_show_keeps_its_stream_while_tabs_come_and_go_beside_it(visit, still):
    sam = seated(visit, still)
    beside = another_tab(sam)
    for _ in range(2):
        beside.evaluate("hide(true)")
        behind, beside = beside, another_tab(sam)
        until_streaming(behind, False)
    assert sam.page.evaluate("[isStreaming(), streams.length]") == [True, 1]
    last = another_tab(sam)
    until_streaming(sam.page, False)
    last.goto("/rules")
    until_streaming(sam.page)


def test_an_only_tab_keeps_its_stream_for_five_minutes_when_hidden(visit, still):
    sam = visit(PHONE, still.url)
    sam.context.add_init_script(_WATCH)
    sam.page.clock.install()
    sit(still, sam, HANDS).page.evaluate("hide(true)")
    # Time passes faster than heartbeats, so the page turns to polling, which keeps it present too.
    with sam.page.expect_request(lambda it: "/poll" in it.url):
        sam.page.clock.fast_forward("04:50")
    staging.act(still, sam.code, "A red-1")
    sam.expect("#discard i").to_have_attribute("data-card", "red-1")
    with sam.page.expect_event("requestfailed", lambda it: "/poll" in it.url):
        sam.page.clock.fast_forward("00:11")
    sam.page.evaluate("hide(false)")
    staging.act(still, sam.code, "B red-3")
    sam.expect("#discard i").to_have_attribute("data-card", "red-3")
