"""Real nginx on a loopback port, with the configuration that we ship."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from e2e.support.server import free_port, is_open, wait_for

SHIPPED = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"
_UPSTREAM = "server 127.0.0.1:{} max_fails=0;"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(server, extra="", others=()):
    """Gives its address. `extra` goes into the server block, and errors into `nginx.log`."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, "nginx was not found: install it"
    port, folder, site = free_port(), server.folder, SHIPPED.read_text()
    for shipped, ours in (
        ("listen 80;", f"listen 127.0.0.1:{port}; {extra}"),
        (_UPSTREAM.format(5000), "".join(_UPSTREAM.format(it.port) for it in (server, *others))),
    ):
        assert shipped in site
        site = site.replace(shipped, ours)
    paths = "".join(f"{it}_temp_path {folder}/{it};" for it in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; "
        "events { worker_connections 4096; }\n"
        f"http {{ access_log off; gzip on; {paths}\n{site} }}"
    )
    command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", folder / "nginx.log"]
    process = subprocess.Popen(command)

    def is_listening():
        assert process.poll() is None, (folder / "nginx.log").read_text()
        return is_open(port)

    try:
        wait_for(is_listening, "nginx to start")
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(20)
