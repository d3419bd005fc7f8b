"""What a post carries, and what happens when its answer is slow, lost or somebody else's."""

from urllib.parse import parse_qsl

import pytest

from e2e.support.hands_on import sit
from e2e.support.proxy import Proxy, forgive_the_network
from e2e.support.server import wait_for
from e2e.support.visitor import DESKTOP, PHONE

NOT_SENT = "That did not get through. Please try again."
_WITH_A_TOKEN_FROM_THE_SERVER = """(form) => form.insertAdjacentHTML(
  "beforeend", '<input type="hidden" name="once" value="from the server">')"""


def fields(request):
    return dict(parse_qsl(request.post_data))


def posted(visitor, press):
    with visitor.page.expect_request(lambda it: it.method == "POST") as post:
        press()
    visitor.expect(".htmx-request").to_have_count(0)
    return fields(post.value)


def say(visitor, *lines):
    for line in lines:
        visitor.page.locator("#say [name=text]").press_sequentially(line)
        visitor.page.keyboard.press("Enter")


def held_back(visitor, pattern):
    """The requests that match, each of which waits until the test lets it go or fails it."""
    routes = []
    visitor.page.route(pattern, lambda route: routes.append(route))

    def take():
        wait_for(lambda: visitor.page.evaluate("1") and routes, "a request")
        return routes.pop(0)

    return take


def test_a_token_is_used_again_only_for_a_post_that_had_no_answer(friends):
    sam, _ = friends()
    sam.page.locator("#bots-form").evaluate(_WITH_A_TOKEN_FROM_THE_SERVER)
    sam.page.route("**/bots", lambda route: route.abort(), times=1)
    lost, again, another = (posted(sam, lambda: sam.press("Add a bot"))["once"] for _ in range(3))
    assert lost == again != another
    assert len(lost) == 32
    forgive_the_network(sam)


def test_a_token_is_forgotten_once_play_has_moved_on(visit, still):
    sam = sit(still, visit(PHONE, still.url, service_workers="block"), ["red-1 red-2", "red-3"])
    sam.page.route("**/pause", lambda route: route.fetch() and route.abort(), times=1)
    sam.open("menu")
    lost = posted(sam, lambda: sam.press("Pause"))
    sam.page.keyboard.press("Escape")
    posted(sam, lambda: sam.press("Resume"))
    sam.open("menu")
    assert posted(sam, lambda: sam.press("Pause"))["once"] != lost["once"]
    forgive_the_network(sam)


def test_a_move_has_a_prompt_and_no_token(visit, still):
    sam = sit(still, visit(PHONE, still.url), ["red-1 red-2", "red-3"])
    assert set(posted(sam, lambda: sam.press("UNO!"))) == {"action", "once"}
    sam.page.locator("#move").evaluate(_WITH_A_TOKEN_FROM_THE_SERVER)
    assert set(posted(sam, lambda: sam.press("Draw"))) == {"action", "prompt"}


def test_lines_typed_while_the_first_is_unanswered_are_all_sent_in_order(friends):
    sam, _ = friends(DESKTOP)
    lines, take, tokens = ["ha", "ha", "hat", "trick"], held_back(sam, "**/chat"), set()
    say(sam, *lines)
    sam.page.keyboard.type("and")
    for _ in lines:
        route = take()
        tokens.add(fields(route.request)["once"])
        route.continue_()
    sam.expect("#chat bdi").to_have_text(lines)
    sam.expect("#say [name=text]").to_have_value("and")
    assert len(tokens) == len(lines)


def test_lines_that_fail_come_back_one_at_a_time_with_their_tokens(friends):
    sam, _ = friends(DESKTOP)
    take, tokens = held_back(sam, "**/chat"), {}
    say(sam, "one", "two")
    sam.page.keyboard.type("three")
    for line in ("one", "two"):
        route = take()
        tokens[line] = fields(route.request)["once"]
        route.abort()
    sam.expect("#say").to_have_attribute("data-ui-note", "one\ntwo")
    sam.expect("#toasts").to_have_text(NOT_SENT)
    for line in ("three", "one", "two"):
        sam.expect("#say [name=text]").to_have_value(line)
        sam.press("Send")
        route = take()
        assert (fields(route.request)["once"] == tokens.get(line)) == (line != "three")
        route.continue_()
    sam.expect("#chat bdi").to_have_text(["three", "one", "two"])
    sam.expect("#say [name=text]").to_have_value("")
    forgive_the_network(sam)


@pytest.mark.parametrize("fault", ["200", "302", "403", "407", "503"])
def test_a_proxys_own_page_is_never_shown(visit, still, fault):
    with Proxy(still, login="200") as proxy:
        sam = visit(DESKTOP, proxy.url, service_workers="block")
        sit(still, sam, ["red-1 red-2"] * 2, people=True)
        proxy.faults |= dict.fromkeys(["actions", "chat", "rules", "events", "poll"], fault)
        proxy.cut()
        for press in (lambda: sam.press("Draw"), lambda: say(sam, "Hi"), lambda: sam.open("rules")):
            sam.page.evaluate("document.getElementById('toasts').replaceChildren()")
            press()
            sam.expect("#toasts").to_have_text(NOT_SENT)
        sam.expect("#say [name=text]").to_have_value("Hi")
        sam.expect("#banner").to_have_text("Reconnecting…")
        assert "Blocked" not in sam.page.content()

        proxy.faults = {}
        sam.page.keyboard.press("Escape")
        sam.press("Draw")
        sam.page.evaluate("dispatchEvent(new Event('online'))")
        sam.expect("#cards button").to_have_count(3)
        sam.close_tab()
    forgive_the_network(sam)


@pytest.mark.parametrize("fault", ["200", "302", "403"])
def test_a_polled_list_says_that_it_is_cut_off_until_it_is_not(visit, still, fault):
    with Proxy(still, login="200", lobby=fault) as proxy:
        sam = visit(PHONE, proxy.url, service_workers="block")
        sam.page.clock.install()
        sam.page.goto("/")
        sam.page.wait_for_selector("#open-tables[data-htmx-powered]")
        for note in ("Reconnecting…", ""):
            sam.page.clock.fast_forward(4000)
            sam.expect("#open-tables").to_have_attribute("data-ui-note", note)
            assert "Blocked" not in sam.page.content()
            proxy.faults = {}
        sam.close_tab()
    forgive_the_network(sam)
