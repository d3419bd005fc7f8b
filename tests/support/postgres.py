"""PostgreSQL and PgBouncer of the test's own, on loopback ports and in throwaway folders."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from e2e.support.server import free_port, is_open, wait_for


def program(name):
    # Debian keeps the server's programs off the PATH.
    folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*folders, "/usr/sbin", os.environ["PATH"]]))
    assert found, f"{name} was not found: install PostgreSQL and PgBouncer"
    return found


class Postgres:
    def __init__(self, *, durable=False, connections=100):
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="uno-postgres-"))
        self._data = self._folder / "data"
        self._numbers = itertools.count()
        self._settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": "on" if durable else "off",
            "max_connections": connections,
            "deadlock_timeout": "100ms",
        }
        self._as_owner = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._as_owner["user"] = "nobody"
            shutil.chown(self._folder, "nobody")
        self._run(program("initdb"), "-D", self._data, "-U", "uno", "-E", "UTF8", "--no-sync")

    def start(self):
        options = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self._folder / "log").open("a") as log:
            command = [program("postgres"), "-D", self._data, *options]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        wait_for(self._is_ready, "PostgreSQL to start")
        return self

    @property
    def pid(self):
        return self._process.pid

    def stop(self, *, crash=False):
        self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._process.wait(30)

    def use_tls(self):
        """From the next start. Returns the server's certificate, which is its own authority."""
        self._settings["ssl"] = "on"
        return self.certificate("server", "localhost")[0]

    def require_certificate(self, user):
        """From the next start, with TLS. Returns the certificate and key that `user` must show."""
        certificate, key = self.certificate(user, user)
        self._settings["ssl_ca_file"] = certificate
        rules = self._data / "pg_hba.conf"
        rules.write_text(f"hostssl all {user} all cert\n{rules.read_text()}")
        return certificate, key

    def certificate(self, name, subject):
        certificate, key = self._data / f"{name}.crt", self._data / f"{name}.key"
        files = ["-keyout", key, "-out", certificate]
        self._run("openssl", "req", "-x509", "-nodes", "-subj", f"/CN={subject}", *files)
        return certificate, key

    def log(self):
        return (self._folder / "log").read_text()

    def new_database(self, like=None):
        """Empty, or else a copy of the database at the address `like`."""
        name = f"uno{next(self._numbers)}"
        original = like.rpartition("/")[2] if like else "template1"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {original}")
        return self._url(name)

    def drop_database(self, url):
        self.sql(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def sql(self, statement, url=None):
        return self._run(program("psql"), "-XAtc", statement, url or self._url("postgres"))

    def _url(self, name):
        return f"postgres://uno@127.0.0.1:{self.port}/{name}"

    def _is_ready(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        command = [program("pg_isready"), "-qd", self._url("postgres")]
        return subprocess.run(command, check=False).returncode == 0

    def _run(self, *command):
        done = subprocess.run(command, capture_output=True, text=True, **self._as_owner)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop(crash=True)
        shutil.rmtree(self._folder)


class PgBouncer:
    """With its default settings, but for the mode and a small pool that clients must share."""

    def __init__(self, postgres, mode="transaction"):
        self.port = free_port()
        self._postgres = postgres
        self._mode = mode

    def url_for(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="uno-pgbouncer-"))
        (self._folder / "users").write_text('"uno" ""\n')
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self._postgres.port}",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = trust",
            "auth_file = users",
            f"pool_mode = {self._mode}",
            f"default_pool_size = {3 if self._mode == 'transaction' else 20}",
            "server_round_robin = 1",
        ]
        (self._folder / "pgbouncer.ini").write_text("\n".join(lines))
        as_owner = {"user": "nobody"} if os.geteuid() == 0 else {}
        self._folder.chmod(0o755)
        command = [program("pgbouncer"), "--quiet", "pgbouncer.ini"]
        self._process = subprocess.Popen(command, cwd=self._folder, **as_owner)
        wait_for(lambda: is_open(self.port), "PgBouncer to start")
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)
