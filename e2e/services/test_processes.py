"""Several real processes on one PostgreSQL database."""

import os
import signal
from pathlib import Path

from e2e.support.plain import PlainPlayer
from e2e.support.proxy import forgive_the_network
from e2e.support.server import Server, is_open, wait_for
from e2e.support.visitor import MY_MOVE, play_together


def on_turn(*visitors):
    return wait_for(lambda: [it for it in visitors if it.has(MY_MOVE)], "a turn")[0]


def test_two_browsers_finish_a_round_through_a_kill_and_a_restart(visit, postgres, tmp_path):
    url = postgres.new_database()
    one, two = (Server(tmp_path, DATABASE_URL=url).start(wait=False) for _ in range(2))
    try:
        ann = visit(url=one.ready().url).host("Ann")
        bob = visit(url=two.ready().url).join(f"/t/{ann.code}", "Bob")
        # They started together, and each accepts the other's cookie.
        assert bob.context.request.get(f"{one.url}/t/{ann.code}/poll").ok
        ann.page.click('form[action$="/start"] button')
        on_turn(ann, bob).move()

        two.kill()
        bob.expect("#banner").to_have_text("Reconnecting…")
        two.start()
        bob.expect("#banner").to_be_empty()
        on_turn(ann, bob).move()

        mover = on_turn(ann, bob)
        held = mover.hand()
        postgres.stop(crash=True)
        try:
            mover.page.locator("#move button").first.click()
            mover.expect("#banner").to_contain_text("cannot be saved")
        finally:
            postgres.start()
        for visitor in (ann, bob):
            visitor.expect("#banner").to_be_empty()
        assert mover.hand() == held

        play_together(ann, bob)
        ann.expect('form[action$="/rematch"] button').to_be_visible()
        for visitor in (ann, bob):
            visitor.close_tab()
        forgive_the_network(ann, bob)
    finally:
        statuses = one.stop(), two.stop()
    assert statuses == (0, 0)
    assert [it for it in one.errors() + two.errors() if "is unavailable" not in it] == []


def workers(server):
    pid = server.process.pid
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def test_a_worker_that_dies_is_replaced_and_all_stop_together(postgres, tmp_path):
    with Server(tmp_path, DATABASE_URL=postgres.new_database(), WEB_CONCURRENCY=2) as server:
        wait_for(lambda: len(workers(server)) == 2, "two workers")
        first = workers(server)
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        wait_for(lambda: len(workers(server) - first) == 2, "their replacements")
        PlainPlayer(server.url).check_playable()
        assert server.stop() == 0
    assert not is_open(server.port)


def test_workers_do_not_outlive_a_parent_that_is_killed(postgres, tmp_path):
    with Server(tmp_path, DATABASE_URL=postgres.new_database(), WEB_CONCURRENCY=2) as server:
        server.kill()
        wait_for(lambda: not is_open(server.port), "the port to be given up")
