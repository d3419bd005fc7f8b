"""Whole rounds through real nginx, set up well and set up badly."""

import httpx
import pytest

from e2e.support import staging
from e2e.support.nginx import nginx
from e2e.support.proxy import forgive_the_network, until_polling
from e2e.support.server import Server, wait_for

# HTTP/1.0 is this nginx's default. Given chunks, it passes each one on, buffering or not.
BUFFERING = """location /t/ {
    proxy_pass http://uno; proxy_http_version 1.0; proxy_ignore_headers X-Accel-Buffering;
}"""
CUTTING = "location ~ /(events|poll)$ { proxy_pass http://uno; proxy_read_timeout 2s; }"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, TRUSTED_PROXIES=1) as running:
        yield running
    assert running.errors() == []


def finish(sam):
    sam.play_round()
    sam.expect("#scores .won").to_have_count(1)
    sam.close_tab()


def test_with_the_shipped_configuration_a_round_is_streamed(visit, server):
    # With polls refused, only the stream can carry the round.
    with nginx(server, "location ~ /poll$ { return 502; }") as url:
        sam = visit(url=url).quick(bots=2)
        finish(sam)
        forgive_the_network(sam)


def test_a_tables_requests_all_go_to_one_of_several_processes(server):
    def processes(url, paths):
        with httpx.Client(base_url=url, trust_env=False) as client:
            return {client.get(path).headers["X-Process"] for path in paths}

    with (
        Server(server.folder) as other,
        nginx(server, "add_header X-Process $upstream_addr always;", [other]) as url,
    ):
        ends = ("", "/events", "/poll?after=3", "/menu", "/chat")
        for code in ("AAAAA", "BBBBB", "CCCCC"):
            assert len(processes(url, [f"/t/{code}{end}" for end in ends])) == 1
        assert len(processes(url, [f"/t/T{number}/events" for number in range(30)])) == 2
        assert len(processes(url, ["/robots.txt"] * 30)) == 2


def test_with_buffering_a_round_is_polled(visit, server):
    with nginx(server, BUFFERING) as url:
        sam = visit(url=url).quick(bots=2)
        until_polling(sam)
        finish(sam)


def test_with_every_stream_and_poll_cut_a_round_still_finishes(visit, server):
    def cuts():
        return (server.folder / "nginx.log").read_text().count("timed out")

    with nginx(server, CUTTING) as url:
        sam = visit(url=url).quick(bots=1)
        staging.arrange(server, sam.code, staging.dealt("normal", [7, 12]))
        sam.page.reload()
        for number in range(3):
            wait_for(lambda seen=number: cuts() > seen, "a cut")
            assert sam.wait_for_my_move()
            sam.move()
        until_polling(sam)
        finish(sam)
        forgive_the_network(sam)


@pytest.mark.parametrize("onward", ["", "/"], ids=["path passed on", "path taken off"])
def test_under_a_path_a_round_is_streamed_and_the_offline_page_is_kept(visit, tmp_path, onward):
    # Anything that strays from the path gets a 404, which fails the test as a console error.
    places = f"location /uno/ {{ proxy_pass http://uno{onward}; }}"
    places += "location ~ ^/(?!uno/) { return 404; }"
    server = Server(tmp_path, TRUSTED_PROXIES=1)
    with nginx(server, places) as url:
        server.settings["PUBLIC_URL"] = f"{url}/uno"
        with server:
            sam = visit(url=url)
            sam.page.goto("/uno/")
            sam.page.click(".quick .main")
            sam.play_round()
            until_polling(sam, False)
            assert {it["path"] for it in sam.context.cookies()} == {"/uno", f"/uno/t/{sam.code}"}
            assert (
                sam.page.evaluate("navigator.serviceWorker.ready.then((it) => it.scope)")
                == f"{url}/uno/"
            )
            sam.page.goto("/uno/rules")
            assert sam.problems == []
    sam.page.goto("/uno/")
    sam.expect("h1").to_have_text("You are offline")
    sam.close_tab()
    forgive_the_network(sam)
    assert server.errors() == []


def test_limits_count_each_players_own_address_whatever_they_claim(server):
    def sign_up(url, address, number):
        own = httpx.HTTPTransport(local_address=address)
        with httpx.Client(transport=own, trust_env=False, timeout=30) as client:
            fields = {"username": f"player{number}", "password": "correct horse battery"}
            forged = {"X-Forwarded-For": f"203.0.113.{number}"}
            return client.post(f"{url}/signup", data=fields, headers=forged).status_code

    with nginx(server) as url:
        assert [sign_up(url, "127.0.0.2", it) for it in range(6)] == [303] * 5 + [429]
        assert sign_up(url, "127.0.0.3", 6) == 303
