import time
from dataclasses import replace

from e2e.support import staging
from e2e.support.visitor import PHONE
from tests.support.accounts import PASSWORD

_RECEIVE = "detail => document.dispatchEvent(new CustomEvent('uno:receive', { detail }))"


def test_the_change_is_asked_for_once_and_outlasts_a_whole_frame(visit, still):
    ann, bob = visit(PHONE, still.url), visit(PHONE, still.url)
    for it, name in ((ann, "RatedAnn"), (bob, "RatedBob")):
        it.page.request.post("/signup", form={"username": name, "password": PASSWORD})
        path = it.page.request.post("/play", form={"mode": "normal"}).url
    code = path.rpartition("/")[2]
    staging.rewrite(
        still, code, lambda it: replace(it, dealer=replace(it.dealer, deal_at=time.time()))
    )
    bob.page.request.post(f"/t/{code}/back")
    ann.page.goto(path)
    ann.page.wait_for_selector("#hand")
    staging.arrange(still, code, ["red-1", "blue-2", "blue-3", "blue-4"])
    asked = []
    ann.page.on("request", lambda it: it.url.endswith("/rating") and asked.append(it))
    ann.page.reload()
    ann.card("red-1").click()
    ann.expect("#rating-change").to_contain_text("Your rating 1115 +115")

    # A connection that comes back begins with a whole frame.
    frame = ann.page.request.get(f"/t/{code}/poll").text()
    ann.page.evaluate(_RECEIVE, {"html": frame, "first": True})
    assert "1115" in ann.page.inner_text("#rating-change")
    assert len(asked) == 1
    for it in (ann, bob):
        it.page.request.post(f"/t/{code}/leave")
