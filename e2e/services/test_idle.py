"""Real processes that are left alone, as PostgreSQL's own log sees them."""

import time

from e2e.support.plain import PlainPlayer
from e2e.support.server import Server, wait_for

RESTING = "SELECT count(*) FROM config WHERE name LIKE 'resting:%'"


def test_idle_processes_fall_silent_and_wake_though_their_connections_were_cut(postgres, tmp_path):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    theirs = f"FROM pg_stat_activity WHERE datname = '{name}'"
    postgres.sql(f"ALTER DATABASE {name} SET log_statement = 'all'")
    with Server(tmp_path, DATABASE_URL=url, WEB_CONCURRENCY=2) as server:
        wait_for(lambda: postgres.sql(RESTING, url) == "2", "both to rest")
        wait_for(lambda: postgres.sql(f"SELECT count(*) {theirs}") == "2", "only listeners")
        postgres.sql(f"SELECT pg_terminate_backend(pid, 5000) {theirs}")
        logged = postgres.log()
        time.sleep(5)  # Two turns of upkeep, and several of reconnecting.
        assert postgres.log() == logged
        assert postgres.sql(f"SELECT count(*) {theirs}") == "0"

        PlainPlayer(server.url).check_playable()
        long_ones = "SELECT count(*) FROM outages WHERE ended_at - started_at > 5"
        assert postgres.sql(long_ones, url) == "0"
    assert server.errors() == []


def test_a_notice_ends_a_rest_so_that_a_dead_process_is_taken_over(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path, DATABASE_URL=url) as resting:
        doomed = Server(tmp_path, DATABASE_URL=url).start()
        try:
            wait_for(lambda: postgres.sql(RESTING, url) == "2", "both to rest")
            PlainPlayer(doomed.url).post("/quick", name="Sam", mode="normal", bots=1)
        finally:
            doomed.kill()
        postgres.sql("UPDATE attendance SET until = until - 30", url)
        away = "SELECT count(*) FROM attendance WHERE until IS NULL"
        wait_for(lambda: postgres.sql(away, url) == "1", "the player to be marked away")
    assert resting.errors() == []
