"""Taking the port, and accepting connections on it."""

import asyncio
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
import uvloop

from e2e.support.server import Server, wait_for
from uno.server.listener import accept, listen


@pytest.mark.parametrize("new_loop", [uvloop.new_event_loop, asyncio.new_event_loop])
def test_a_crowd_is_accepted_in_a_few_turns_of_the_loop(new_loop):
    transports = []

    class Noting(asyncio.Protocol):
        def connection_made(self, transport):
            transports.append(transport)

    async def turns_taken(listener):
        accepting, turns = asyncio.create_task(accept(listener, Noting)), 0
        while len(transports) < 200:
            await asyncio.sleep(0)
            turns += 1
        accepting.cancel()
        for it in transports:
            it.close()
        return turns

    with ExitStack() as stack, asyncio.Runner(loop_factory=new_loop) as runner:
        listener = stack.enter_context(listen("127.0.0.1", 0))
        for _ in range(200):
            stack.enter_context(socket.create_connection(listener.getsockname()))
        assert runner.run(turns_taken(listener)) < 20


def test_running_out_of_descriptors_is_one_line_and_then_passes(tmp_path):
    with Server(tmp_path) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (60, 60))
        for _ in range(2):
            with ExitStack() as crowd:
                for _ in range(100):
                    crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                wait_for(server.errors, "the line")
            server.ready()
    (line,) = server.errors()
    assert "out of file descriptors" in line


@pytest.mark.parametrize("name", ["PORT", "SERVER_PORT"])
def test_a_taken_port_gets_one_line_that_says_what_to_do(tmp_path, name):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = {name: str(taken.getsockname()[1])}
        command = [sys.executable, "-m", "uno"]
        done = subprocess.run(command, cwd=tmp_path, env=port, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "already in use" in line) == (1, True)
    assert f" {name}=5001" in line
