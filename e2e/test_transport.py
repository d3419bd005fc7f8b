"""The page keeps up with its table on networks that break streams."""

import pytest

from e2e.support import staging
from e2e.support.proxy import Proxy, forgive_the_network, until_polling
from e2e.support.server import wait_for

HANDS = ["red-1 red-2 blue-3 green-4", "red-6 red-7 red-8 red-9"]


@pytest.fixture
def proxy(server):
    with Proxy(server) as running:
        yield running


@pytest.fixture
def sit(visit, server, proxy):
    visitors = []

    def down(**faults):
        sam = visit(url=proxy.url, service_workers="block").quick(bots=1)
        visitors.append(sam)
        staging.arrange(server, sam.code, HANDS)
        sam.page.goto("/")
        sam.page.clock.install()
        proxy.faults = faults
        proxy.asked.clear()
        sam.page.go_back()
        sam.expect('#hand [data-card="green-4"]').to_be_visible()
        wait_for(lambda: "events" in proxy.asked, "the stream")
        sam.page.evaluate("window.neverReloaded = true")
        return sam

    yield down
    forgive_the_network(*visitors)


def sees_a_change(sam, server):
    """One that the page did not ask for, so that only its transport can bring it."""
    staging.arrange(server, sam.code, ["yellow-9 red-1 red-2", HANDS[1]])
    sam.expect('#hand [data-card="yellow-9"]').to_be_visible()
    sam.expect("#banner").to_be_empty()
    assert sam.page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("fault", ["strip", "buffer", "stall", "502"])
def test_a_broken_stream_gives_way_to_polling(sit, server, fault):
    sam = sit(events=fault)
    until_polling(sam)
    sees_a_change(sam, server)
    sam.move()


def test_polling_is_remembered_and_the_stream_is_tried_again(sit, server, proxy):
    sam = sit(events="strip")
    until_polling(sam)
    with sam.page.expect_request(lambda it: "/events" in it.url or "/poll" in it.url) as first:
        sam.page.reload()
    assert "/poll" in first.value.url
    first.value.response().finished()

    sam.page.evaluate("window.neverReloaded = true")
    proxy.faults = {}
    sam.page.clock.fast_forward(15_000)
    until_polling(sam, False)
    proxy.faults = {"poll": "502"}
    sees_a_change(sam, server)


def test_the_page_outlasts_a_gateway_that_is_down(sit, server, proxy):
    sam = sit()
    proxy.faults = {"*": "502"}
    proxy.cut()
    sam.expect("#banner").to_have_text("Reconnecting…")
    proxy.faults = {}
    sees_a_change(sam, server)


def test_the_page_outlasts_going_offline(sit, server, proxy):
    sam = sit()
    sam.context.set_offline(True)
    proxy.cut()
    sam.expect("#banner").to_have_text("Reconnecting…")
    sam.context.set_offline(False)
    sees_a_change(sam, server)


def test_a_phone_that_is_unlocked_catches_up_with_no_timer_to_help(sit, server, proxy):
    sam = sit()
    wait_for(lambda: proxy.open, "the stream to open")
    sam.page.clock.pause_at(sam.page.evaluate("Date.now()") / 1000 + 1)
    proxy.freeze()
    sam.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    sees_a_change(sam, server)


@pytest.mark.parametrize("answer", [None, "lose"], ids=["answered", "unanswered"])
def test_a_stream_that_falls_silent_is_found_out_by_the_next_move(sit, server, proxy, answer):
    sam = sit()
    sees_a_change(sam, server)
    proxy.faults = {"actions": answer}
    proxy.freeze()
    sam.move()


def test_a_move_that_never_arrived_can_be_tapped_again(sit, proxy):
    sam = sit(actions="502")
    sam.card("red-1").click(position={"x": 20, "y": 25})
    sam.expect("#toasts").to_contain_text("did not get through")
    proxy.faults = {}
    sam.move()


def test_a_move_whose_answer_was_lost_counts_once_however_often_it_is_sent(sit, server, proxy):
    sam = sit(actions="lose", events="buffer", poll="buffer")
    sam.page.click("#move button")
    sam.expect("#toasts").to_contain_text("did not get through")
    del proxy.faults["actions"]
    with sam.page.expect_response("**/actions") as again:
        sam.page.click("#move button")
    assert again.value.status == 409
    proxy.faults = {}
    sam.expect("#hand [data-card]").to_have_count(5)
    assert len(staging.stored(server, sam.code).round.position.hands[0]) == 5


def test_an_older_frame_never_replaces_a_newer_one(sit, server, proxy):
    sam = sit(events="strip")
    until_polling(sam)
    old = sam.context.request.get(f"/t/{sam.code}/poll")
    sees_a_change(sam, server)
    sam.page.evaluate("""() => {
        window.frames_ = [];
        document.addEventListener("uno:receive", ({ detail }) => frames_.push(detail.html));
    }""")
    sam.page.route("**/poll?after=-1", lambda route: route.fulfill(response=old), times=1)
    sam.page.evaluate("dispatchEvent(new Event('online'))")
    sam.page.wait_for_function("() => frames_.length")
    assert all("yellow-9" in it for it in sam.page.evaluate("frames_"))
