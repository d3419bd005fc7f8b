"""Hosts that are recognised by their variables need no set-up."""

from pathlib import Path

import pytest

from uno import hosts
from uno.server.startup import advice_for, prepare_database
from uno.settings import Settings
from uno.web.security.guards import client_address

PLAYER, FORGED, ROUTER = "192.0.2.1", "198.51.100.6", "203.0.113.9"
FLY, RENDER, RAILWAY = "FLY_APP_NAME=uno", "RENDER=true", "RAILWAY_ENVIRONMENT_NAME=production"
HEROKU, DOKKU = "DYNO=web.1", "DYNO=web.1 DOKKU_APP_TYPE=herokuish"
PROCFILE = " ".join(
    it for it in (Path(__file__).parents[1] / "Procfile").read_text().split() if "=" in it
)


@pytest.fixture
def on(monkeypatch):
    def set_variables(text):
        for pair in text.split():
            monkeypatch.setenv(*pair.split("="))

    return set_variables


@pytest.mark.parametrize("started_by", ["", PROCFILE])
@pytest.mark.parametrize(
    ("variables", "forwarded", "others"),
    [
        (FLY, [FORGED, PLAYER, ROUTER], {}),
        (RENDER, [FORGED, PLAYER, ROUTER, "10.0.0.1"], {}),
        (RENDER, [FORGED, PLAYER, ROUTER], {"CF-Connecting-IP": PLAYER}),
        (RAILWAY, [FORGED, PLAYER, ROUTER], {"X-Real-IP": PLAYER}),
        (HEROKU, [FORGED, PLAYER], {"X-Real-IP": FORGED, "CF-Connecting-IP": FORGED}),
        (DOKKU, [PLAYER], {"X-Real-IP": FORGED}),
        (f"{DOKKU} TRUSTED_PROXIES=2", [PLAYER], {}),
        (f"{FLY} TRUSTED_PROXIES=3", [FORGED, PLAYER, ROUTER, ROUTER], {}),
        (f"{RAILWAY} TRUSTED_PROXIES=2", [PLAYER, ROUTER], {"X-Real-IP": ROUTER}),
        (f"{FLY} TRUSTED_PROXIES=", [FORGED, PLAYER, ROUTER], {}),
    ],
)
async def test_a_player_is_told_from_the_hosts_routers(
    start, on, started_by, variables, forwarded, others
):
    on(f"{started_by} {variables}")
    headers = {"X-Forwarded-For": ", ".join(forwarded), **others}
    async with (await start()).app.test_request_context("/", headers=headers):
        assert client_address() == PLAYER


def test_a_procfile_means_one_router_and_a_setting_wins_even_from_a_file(on, tmp_path):
    on(PROCFILE)
    assert Settings(_env_file=None).trusted_proxies == 1
    on(RAILWAY)
    (tmp_path / ".env").write_text("TRUSTED_PROXIES=0")
    settings = Settings(_env_file=tmp_path / ".env")
    assert (settings.trusted_proxies, settings.address_header) == (0, None)


@pytest.mark.parametrize(
    ("variables", "mounted", "warned"),
    [
        ("", None, False),
        *((it, None, True) for it in (FLY, RENDER, RAILWAY, DOKKU, HEROKU)),
        *((it, "ext4", False) for it in (FLY, RENDER, RAILWAY, DOKKU)),
        (FLY, "tmpfs", True),
        (HEROKU, "ext4", True),
    ],
)
async def test_sqlite_is_warned_of_where_a_deploy_wipes_it(
    on, tmp_path, monkeypatch, caplog, variables, mounted, warned
):
    on(variables)
    mounts = ["/dev/vda / ext4 rw 0 0", f"/dev/vdc {tmp_path}/dat ext4 rw 0 0"]
    mounts += [f"/dev/vdb {tmp_path}/data {mounted} rw 0 0"] if mounted else []
    (tmp_path / "mounts").write_text("\n".join(mounts))
    monkeypatch.setattr(hosts, "_MOUNTS", tmp_path / "mounts")
    address = f"sqlite:///{tmp_path}/data/games/uno.db"
    await prepare_database(Settings(_env_file=None, database_url=address))
    assert ("wipes its disk" in caplog.text) == warned


def test_a_failure_to_reach_supabase_directly_mentions_ipv6():
    assert "IPv6" in advice_for("postgres://postgres@db.abcdefgh.supabase.co:5432/postgres")
    assert advice_for("postgres://postgres@aws-0.pooler.supabase.com:6543/postgres") == ""
