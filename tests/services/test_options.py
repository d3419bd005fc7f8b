"""The options in a PostgreSQL address are honoured as libpq would, or named at start-up."""

import asyncio

import pytest
from alembic import command
from sqlalchemy import text

from tests.support.postgres import Postgres
from uno.server.startup import StartupError, prepare_database, process_count
from uno.settings import Settings
from uno.storage.database import Database
from uno.storage.legacy.old_app import SourceError, read_accounts
from uno.storage.listening import Listener


def settings(address, **others):
    return Settings(_env_file=None, database_url=address, **others)


async def ask(address, query):
    database = Database(address)
    try:
        return tuple(await database.row(text(query)))
    finally:
        await database.close()


@pytest.fixture(scope="module")
def secure():
    server = Postgres()
    server.authority = server.use_tls()
    server.stranger, _ = server.certificate("stranger", "localhost")
    server.client = server.require_certificate("holder")
    with server:
        server.sql("CREATE ROLE holder LOGIN")
        server.url = server.new_database()
        yield server


async def test_a_wrong_authority_is_refused_for_the_game_and_for_an_import(secure):
    wrong = f"{secure.url}?sslmode=require&sslrootcert={secure.stranger}"
    with pytest.raises(StartupError, match=r"^DATABASE_URL: .*sslrootcert.*verify failed.*$"):
        await prepare_database(settings(wrong))
    with pytest.raises(SourceError, match="verify failed"):
        await read_accounts(wrong)
    assert await prepare_database(settings(wrong.replace("stranger", "server")))


async def test_verify_full_checks_the_name_too(secure):
    address = f"{secure.url}?sslmode=VERIFY-FULL&sslrootcert={secure.authority}"
    with pytest.raises(StartupError, match="verify failed"):
        await prepare_database(settings(address))
    assert await prepare_database(settings(address.replace("127.0.0.1", "localhost")))


async def test_the_systems_authorities_can_be_asked_for(secure, monkeypatch):
    address = f"{secure.url}?sslrootcert=system".replace("127.0.0.1", "localhost")
    with pytest.raises(StartupError, match="verify failed"):
        await prepare_database(settings(address))
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.authority))
    assert await prepare_database(settings(address))


async def test_a_clients_certificate_and_name_reach_the_connection_that_listens(secure):
    certificate, key = secure.client
    address = f"{secure.url}?user=holder&sslmode=require&application_name=cards"
    with pytest.raises(StartupError, match="certificate"):
        await prepare_database(settings(address))
    database, awake = Database(f"{address}&sslcert={certificate}&sslkey={key}"), asyncio.Event()
    awake.set()
    listening = asyncio.create_task(Listener(database, print, print).run(awake))
    who = text("SELECT usename, application_name FROM pg_stat_activity WHERE query = 'SELECT 1'")
    async with asyncio.timeout(30):
        while not (found := await database.rows(who)):
            pass
    listening.cancel()
    await database.close()
    assert found == [("holder", "cards")]


async def test_what_cannot_be_honoured_is_named_in_one_line_and_the_game_starts(secure, caplog):
    options = "sslmode=require&channel_binding=require&pgbouncer=true&connect_timeout=9&odd=hunter2"
    assert await prepare_database(settings(f"{secure.url}?{options}"))
    assert caplog.messages == ["DATABASE_URL: these options are ignored: channel_binding, odd"]


async def test_connect_timeout_gives_up_on_a_server_that_never_answers(monkeypatch):
    monkeypatch.setattr("uno.storage.database.STATEMENT_SECONDS", 3600)
    clients = []
    async with await asyncio.start_server(lambda _, it: clients.append(it), "127.0.0.1") as server:
        port = server.sockets[0].getsockname()[1]
        database = Database(f"postgres://uno@127.0.0.1:{port}/uno?connect_timeout=1")
        connecting = asyncio.create_task(database.connector.connect())
        await asyncio.wait([connecting], timeout=30)
        clients[0].close()
    assert isinstance(connecting.exception(), TimeoutError)


async def test_search_path_decides_where_tables_go_and_are_read(postgres, postgres_url, caplog):
    address = f"{postgres_url}?options=-c%20search_path%3Dgame%20--work-mem%3D9MB"
    with pytest.raises(StartupError, match="search_path names no schema"):
        await prepare_database(settings(address))
    postgres.sql("CREATE SCHEMA game", postgres_url)
    await prepare_database(settings(address))
    where = "SELECT string_agg(schemaname, ' '), current_setting('work_mem') FROM pg_tables"
    assert await ask(address, f"{where} WHERE tablename = 'players'") == ("game", "9MB")
    assert caplog.messages == []

    old = "CREATE TABLE game.\"user\" AS SELECT 1 id, 'Ann' username, 'x' password_hash"
    postgres.sql(old, postgres_url)
    assert [it.username for it in await read_accounts(f"{address}&odd=1")] == ["Ann"]
    assert caplog.messages == ["SOURCE: these options are ignored: odd"]


@pytest.mark.parametrize("first_release", [True, False])
async def test_games_that_the_first_release_left_in_public_still_open(
    postgres, postgres_url, caplog, monkeypatch, first_release
):
    with monkeypatch.context() as then:
        if first_release:
            upgrade = command.upgrade
            then.setattr(command, "upgrade", lambda config, _: upgrade(config, "0001"))
        secret = await prepare_database(settings(postgres_url))
    postgres.sql("INSERT INTO heartbeat VALUES (1, 0); CREATE SCHEMA game", postgres_url)
    for _ in ("migrating", "migrated"):
        found = await prepare_database(settings(f"{postgres_url}?options=-csearch_path=game"))
        assert (found == secret) == ("search_path is ignored" in caplog.text) == first_release


@pytest.mark.parametrize("setting", ["no_such_thing=1", "work_mem=lots"])
async def test_a_setting_that_the_server_refuses_is_named(postgres_url, setting):
    with pytest.raises(StartupError, match=rf"^DATABASE_URL: .*{setting.partition('=')[0]}.*$"):
        await prepare_database(settings(f"{postgres_url}?options=-c{setting}"))


async def test_supabases_web_roles_cannot_read_the_tables(postgres, postgres_url):
    postgres.sql("CREATE ROLE anon")
    postgres.sql("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon", postgres_url)
    postgres.sql("CREATE TABLE theirs ()", postgres_url)
    await prepare_database(settings(postgres_url))
    granted = "SELECT DISTINCT table_name FROM information_schema.table_privileges"
    assert postgres.sql(f"{granted} WHERE grantee = 'anon'", postgres_url) == "theirs"


async def test_processes_fit_a_plan_of_twenty_connections(postgres, postgres_url, monkeypatch):
    assert await process_count(settings(postgres_url, web_concurrency=8)) == 8
    postgres.sql("CREATE ROLE small LOGIN CONNECTION LIMIT 20")
    small = settings(f"{postgres_url}?user=small", web_concurrency=8)
    assert await process_count(small) == 3
    monkeypatch.setenv("DYNO", "web.1")
    assert await process_count(small) == 1
