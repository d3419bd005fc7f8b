from e2e.support.server import Server
from e2e.support.visitor import PHONE
from e2e.test_access import violations


def test_four_strangers_are_dealt_in_by_one_tap_each(visit, tmp_path):
    with Server(tmp_path) as server:
        watcher = visit(PHONE, server.url)
        watcher.page.goto("/")
        people = [visit(PHONE, server.url, java_script_enabled=bool(it)) for it in range(4)]
        for number, it in enumerate(people, start=1):
            it.page.goto("/")
            it.press("Play now: Flip")
            it.page.wait_for_selector("#status")
            if number == 2:
                it.expect("#roster .chair").to_have_count(2)
                assert violations(it) == []
        for it in people:
            it.expect("#hand [data-card]").to_have_count(7)
        assert len({it.code for it in people}) == 1
        watcher.expect("#headcount").to_have_text("4 playing · 0 looking")

        people[1].open("menu")
        people[1].page.locator("#menu summary").first.click()
        people[1].page.get_by_role("button", name="Mute, for me").click()
        people[1].expect("#menu .members").to_contain_text("muted")
        for it in (watcher, *people):
            it.close_tab()
