"""One person with a browser of their own, who does only what a player can."""

from contextlib import suppress

from playwright.sync_api import Error, expect

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
TV = {"viewport": {"width": 1920, "height": 1080}}

PLAYABLE = "#cards button:not([aria-disabled])"
MY_MOVE = '#hand [name="prompt"], #move [name="prompt"]'
OVER = '#status[data-status="over"]'


class Visitor:
    def __init__(self, browser, url, device=DESKTOP, **options):
        self.url = url
        self.context = browser.new_context(base_url=url, **(device | options))
        self.context.set_default_timeout(20_000)
        self.problems = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda it: it.type == "error" and self.problems.append(it.text))
        page.on("requestfailed", self._failed)
        return page

    def close_tab(self):
        """Chromium forgets a close that meets a navigation, and a plain `close` waits for ever."""
        for _ in range(20):
            with suppress(Error), self.page.expect_event("close", timeout=1000):
                self.page.close(run_before_unload=True)
            if self.page.is_closed():
                return
        raise AssertionError("the tab would not close")

    def reopen(self):
        """In a new tab, since a reload could collide with one that the page makes by itself."""
        address = self.page.url
        self.close_tab()
        self.page = self.new_tab()
        self.page.goto(address)

    def _failed(self, request):
        # Chromium reports as aborted a 204, and a stream that is open when its page goes.
        if request.failure != "net::ERR_ABORTED":
            self.problems.append(f"{request.url}: {request.failure}")

    @property
    def code(self):
        return self.page.url.partition("/t/")[2].partition("/")[0]

    def quick(self, mode="normal", bots=3, name="Sam"):
        self.page.goto("/")
        form = self.page.locator("form.quick")
        if name:
            form.locator('[name="name"]').fill(name)
        form.locator(f'[name="mode"][value="{mode}"]').check()
        form.locator('[name="bots"]').select_option(str(bots))
        form.locator("button").click()
        self.page.wait_for_selector("#status")
        return self

    def host(self, name="Host", mode="normal", seconds=0, private=True):
        self.page.goto("/")
        way = self.page.locator("details.way").first
        way.locator("summary").first.click()
        if name:
            way.locator('[name="name"]').fill(name)
        way.locator(f'[name="mode"][value="{mode}"]').check()
        way.get_by_role("checkbox", name="Private").set_checked(private)
        way.locator('[name="turn_seconds"]').select_option(str(seconds))
        way.locator("button.main").click()
        self.page.wait_for_selector("#invite")
        return self

    def join(self, link, name):
        self.page.goto(link)
        if name:
            self.page.locator('[name="name"]').fill(name)
        self.page.locator("main button.main").click()
        self.page.wait_for_selector("#status")
        return self

    def be_the_screen(self, code):
        self.page.goto(f"/t/{code}")
        self.page.locator('button[value="screen"]').click()
        self.page.wait_for_selector(".shared-screen")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def open(self, sheet):
        self.page.locator(f'[data-sheet="{sheet}-sheet"]').click()

    def card(self, name):
        return self.page.locator(f'#hand [data-card="{name}"]').first

    def hand(self):
        return [
            it.get_attribute("data-card") for it in self.page.locator("#hand [data-card]").all()
        ]

    def expect(self, selector):
        return expect(self.page.locator(selector))

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def move(self):
        """Answer the pending decision by clicking, and wait until the page has moved on."""
        page = self.page
        prompt = page.locator(MY_MOVE).first.get_attribute("value")
        if self.has("#call button:enabled"):
            page.click("#call button")
            page.wait_for_selector("#call .called")
        if self.has("#roulette"):
            page.locator("#roulette button").first.click()
        elif self.has(PLAYABLE):
            card = page.locator(PLAYABLE).first
            picker = card.get_attribute("popovertarget")
            card.click(position={"x": 20, "y": 25})
            if picker:
                page.locator(f"#{picker} button[name]").first.click()
        else:
            page.click("#move button")
        page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")

    def wait_for_my_move(self):
        """False if the round ends first."""
        self.page.wait_for_selector(f"{MY_MOVE}, {OVER}", state="attached", timeout=60_000)
        return not self.has(OVER)

    def play_round(self):
        while self.wait_for_my_move():
            self.move()


def play_together(*visitors):
    """Whoever is on turn moves, until the round is over for all of them."""
    for _ in range(10_000):
        if all(visitor.has(OVER) for visitor in visitors):
            return
        on_turn = next((visitor for visitor in visitors if visitor.has(MY_MOVE)), None)
        if on_turn:
            on_turn.move()
        else:
            visitors[0].page.wait_for_timeout(50)
    raise AssertionError("the round did not end")
