"""The operator's page in a browser, and their notice at a table on the smallest screen."""

from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

from e2e.support.hands_on import sit
from e2e.support.visitor import PHONE
from e2e.test_access import violations
from e2e.test_review import overlap
from uno.cli import main

NOTICE = "Restarting in five minutes. Your games are safe and will carry on afterwards."
_BOXES = "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"


def boxes(visitor, selector):
    return visitor.page.locator(selector).evaluate_all(_BOXES)


def test_a_notice_moves_and_covers_no_control_and_axe_finds_nothing(visit, still):
    olga = visit(PHONE, still.url)
    olga.context.request.post("/signup", form={"username": "Olga_1", "password": "correct horse"})
    database = {"DATABASE_URL": f"sqlite:///{still.database}"}
    with ThreadPoolExecutor() as elsewhere:  # Playwright has this thread's event loop.
        granting = elsewhere.submit(CliRunner().invoke, main, "grant-operator Olga_1", env=database)
    assert granting.result().exit_code == 0
    small = PHONE | {"viewport": {"width": 320, "height": 480}}
    sam = sit(still, visit(small, still.url), ["red-1 red-2", "blue-2"])
    controls = boxes(sam, "#stage button, .table-bar a")

    olga.page.goto("/admin")
    olga.page.get_by_label("Text for every page").fill(NOTICE)
    try:
        olga.page.keyboard.press("Enter")
        olga.expect("#done").to_be_focused()
        sam.expect("#site-notice").to_have_text(NOTICE)
        (notice,) = boxes(sam, "#site-notice")
        assert boxes(sam, "#stage button, .table-bar a") == controls
        assert [it for it in controls if overlap(it, notice)] == []
        assert violations(olga) == violations(sam) == []
    finally:  # Other tests share this server.
        olga.context.request.post("/admin/clear-notice")
    sam.expect("#site-notice").to_be_empty()
