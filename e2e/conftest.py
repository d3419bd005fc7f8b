import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.support.chromium import launch
from e2e.support.server import Server
from e2e.support.visitor import DESKTOP, Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Its bots move at once."""
    with Server(tmp_path_factory.mktemp("server"), SIGNUPS_PER_HOUR=1000) as running:
        yield running
    assert running.errors() == []


@pytest.fixture(scope="session")
def still(tmp_path_factory):
    """A server whose bots never get round to moving, so that a test makes their moves."""
    folder = tmp_path_factory.mktemp("still")
    with Server(folder, BOT_DELAY_SECONDS=3600, RATE_LIMITS=False) as running:
        yield running
    assert running.errors() == []


@pytest.fixture
def visit(browser, request):
    """Make a visitor. Any console error or failed request left in `problems` fails the test."""
    visitors = []

    def one_more(device=DESKTOP, url=None, **options):
        url = url or request.getfixturevalue("server").url
        # Painting motion without a GPU is a large part of a run, so it is for tests that ask.
        if not request.node.get_closest_marker("motion"):
            options.setdefault("reduced_motion", "reduce")
        visitors.append(Visitor(browser, url, device, **options))
        return visitors[-1]

    yield one_more
    problems = [problem for visitor in visitors for problem in visitor.problems]
    for visitor in visitors:
        visitor.context.close()
    assert problems == []
