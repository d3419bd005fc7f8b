"""Whole rounds against bots, by clicking."""

import pytest

from e2e.support import staging
from e2e.support.server import Server
from e2e.support.visitor import DESKTOP, PHONE


@pytest.mark.parametrize(
    "device", [pytest.param(PHONE, marks=pytest.mark.motion), DESKTOP], ids=["phone", "desktop"]
)
@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
def test_a_round_plays_to_its_scores_and_a_rematch(visit, server, mode, device):
    sam = visit(device).quick(mode, bots=3)
    sam.play_round()
    sam.expect("#scores tbody tr").to_have_count(4)
    sam.expect("#scores .won").to_have_count(1)
    sam.press("Play again")
    sam.expect('#status[data-status="playing"]').to_be_visible()
    assert staging.stored(server, sam.code).round_number == 2


def test_a_round_plays_with_scripts_off(visit):
    sam = visit(PHONE, java_script_enabled=False).quick("normal", bots=1)
    sam.play_round()
    sam.expect("#scores tbody tr").to_have_count(2)


def test_pickers_work_with_scripts_off(visit, server):
    sam = visit(PHONE, java_script_enabled=False).quick("normal", bots=1)
    staging.arrange(server, sam.code, ["wild-draw4 blue-1 green-2", "blue-2"])
    sam.page.reload()
    sam.card("wild-draw4").click()
    sam.press("Cancel")
    sam.expect(".picker").to_be_hidden()
    sam.card("wild-draw4").click()
    sam.press("green")
    sam.expect("#discard small").to_have_text("green")


def test_the_open_page_carries_on_after_the_server_is_killed(visit, tmp_path):
    with Server(tmp_path, BOT_DELAY_SECONDS=0.05) as server:
        sam = visit(PHONE, server.url).quick("normal", bots=2)
        hands = ["red-1 blue-2 green-3 green-4", "red-2 red-3 red-4", "red-6 red-7 red-8"]
        staging.arrange(server, sam.code, hands, turn=1)
        sam.page.reload()
        sam.page.evaluate("window.neverReloaded = true")
        held = sam.hand()

        server.kill()
        sam.expect("#banner").to_have_text("Reconnecting…")
        # The bot's deadline, which only the database now knows, falls due.
        staging.arrange(server, sam.code, hands, turn=1, bot_delay=0.05)
        server.start()

        assert sam.wait_for_my_move()
        sam.expect("#banner").to_be_empty()
        assert sam.hand() == held
        assert [len(it) for it in staging.stored(server, sam.code).round.position.hands] == [
            4,
            2,
            2,
        ]
        assert sam.page.evaluate("window.neverReloaded")
        sam.play_round()
        sam.problems = [it for it in sam.problems if "net::ERR_" not in it]
