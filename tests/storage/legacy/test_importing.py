"""The operator's commands for accounts, run on files as the older Flask app wrote them."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from cryptography.fernet import Fernet
from sqlalchemy import select
from werkzeug.security import generate_password_hash

from tests.support.accounts import account, sign_in, sign_up, signed_in_as
from tests.support.process import Process
from tests.web.routes.test_leaderboard import board, record
from uno.cli import main
from uno.storage.schema import players

LONG = "Señora " + "x" * 73
OLD = [
    ("Bob", "pw", "pbkdf2:sha256:1000", (20, 10, 5, 3, 900, 7, 4)),
    ("bob", "the other one", "scrypt:1024:8:1", (2, 1, 0, 0, 40, 0, 0)),
    (LONG, " spaced out ", "scrypt", None),
    ("<b>Eve</b> ", "contraseña", "pbkdf2:sha512:1000", (1, None, 0, 0, 0, None, 0)),
]


@pytest.fixture(scope="module")
def hashes():
    return [generate_password_hash(password, method) for _, password, method, _ in OLD]


@pytest.fixture
def old_file(tmp_path, hashes):
    path = tmp_path / "old app #1.db"
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("CREATE TABLE user (id INTEGER PRIMARY KEY, username, password_hash)")
        old.execute(
            "CREATE TABLE player_stats (user_id, games, wins, wins_normal, wins_no_mercy,"
            " points, bot_games, bot_wins, updated_at)"
        )
        for number, (name, _, _, stats) in enumerate(OLD):
            old.execute("INSERT INTO user VALUES (?, ?, ?)", (number, name, hashes[number]))
            if stats:
                old.execute(f"INSERT INTO player_stats VALUES ({'?,' * 8} 0)", (number, *stats))
    return path


@pytest.fixture
def uno(database_url):
    async def run(*arguments, on=database_url):
        runner = CliRunner(env={"DATABASE_URL": on})
        return await asyncio.to_thread(runner.invoke, main, [str(it) for it in arguments])

    return run


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def scores_files(folder, scores, wrap=lambda key: key + b"\n"):
    key = Fernet.generate_key()
    (folder / "scores.key").write_bytes(wrap(key))
    (folder / "scores.enc.txt").write_bytes(Fernet(key).encrypt(json.dumps(scores).encode()))
    return "import-scores", "--scores", folder / "scores.enc.txt", "--key", folder / "scores.key"


def assert_one_line(result, words):
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1), result.output
    assert words in result.output


async def test_every_old_player_signs_in_and_gets_an_argon2_hash(uno, old_file, process):
    untouched = old_file.read_bytes()
    assert "Imported 4 of 4" in (await uno("import-accounts", old_file)).output
    assert "Imported 0 of 4" in (await uno("import-accounts", f"sqlite:///{old_file}")).output
    assert old_file.read_bytes() == untouched
    for _ in ("with the old hash", "with the new"):
        for name, password, _, _ in OLD:
            browser = process.browser()
            assert (await sign_in(browser, name.upper(), password)).status == 303
            assert await signed_in_as(browser) == name.strip()
            assert (await process.table(await browser.quick())).lineup[0].name == name.strip()[:20]
    stored = await process.database.rows(select(players.c.password_hash))
    assert [row[0][:9] for row in stored] == ["$argon2id"] * 4
    assert (await sign_in(process.browser(), "Bob", "wrong")).status == 403
    assert (await sign_up(process.browser(), "BOB")).status == 409


async def test_records_come_along_with_flip_wins_as_the_remainder(uno, old_file, process):
    await uno("import-accounts", old_file), await uno("import-accounts", old_file)
    bob = process.browser()
    await sign_in(bob, "Bob", "pw")
    assert await record(bob) == {"Ranked": [10, 20, 900], "Unranked": [4, 7, 0]}
    rows = [row.split() for row in await board(bob, "?mode=flip")]
    assert [(name, wins) for _, name, _, _, wins, *_ in rows] == [("Bob", "2"), ("bob", "1")]


async def test_the_first_version_has_no_stats_and_a_name_may_already_be_in_use(
    uno, old_file, process
):
    newcomer = await account(process, "Bob")
    sql(old_file, "DROP TABLE player_stats")
    assert "share a name" in (await uno("import-accounts", old_file)).output
    for password in ("pw", "correct horse"):
        assert (await sign_in(process.browser(), "Bob", password)).status == 303
    assert await signed_in_as(newcomer) == "Bob"


async def test_start_up_on_the_old_database_imports_it_once_and_leaves_it_alone(old_file, clock):
    before = [sql(old_file, f"SELECT * FROM {it}") for it in ("user", "player_stats")]
    for expected in (303, 403):
        process = await Process.start(f"sqlite:///{old_file}", clock)
        bob = process.browser()
        assert (await sign_in(bob, "Bob", "pw")).status == expected
        await bob.post("/account/delete", password="pw")
        await process.stop()
    assert [sql(old_file, f"SELECT * FROM {it}") for it in ("user", "player_stats")] == before


async def test_a_dry_run_leaves_no_trace(uno, old_file, tmp_path, process):
    untouched, nowhere = old_file.read_bytes(), tmp_path / "new" / "uno.db"
    for target in (process.settings.database_url, f"sqlite:///{nowhere}", f"sqlite:///{old_file}"):
        assert (
            "Would import 4"
            in (await uno("import-accounts", old_file, "--dry-run", on=target)).output
        )
    assert (old_file.read_bytes(), nowhere.parent.exists()) == (untouched, False)
    assert await process.database.rows(select(players)) == []


async def test_a_source_that_is_wrong_gets_one_line_and_imports_nothing(
    uno, old_file, tmp_path, process
):
    (tmp_path / "notes.txt").write_text("not a database " * 20)
    sql(tmp_path / "other.db", "CREATE TABLE other (id)")
    sql(old_file, "UPDATE player_stats SET points = 'many' WHERE user_id = 3")
    for source, words in [
        (tmp_path / "missing.db", "no file"),
        (tmp_path / "notes.txt", "not a database"),
        (tmp_path / "other.db", "no table user"),
        ("mysql://somewhere/db", "should look like"),
        (old_file, "points of user 3"),
    ]:
        assert_one_line(await uno("import-accounts", source), words)
    assert await process.database.rows(select(players)) == []
    assert not (tmp_path / "missing.db").exists()


@pytest.mark.parametrize(
    "wrap",
    [
        lambda key: key + b"\n",
        lambda key: b"\xef\xbb\xbf " + key + b"\r\n",
        lambda key: f"{key.decode()}\r\n".encode("utf-16"),
        lambda key: repr(key).encode(),
    ],
)
async def test_scores_raise_wins_and_points_and_never_lower_them(
    uno, old_file, tmp_path, process, wrap
):
    await uno("import-accounts", old_file)
    scores = {"Bob": {"wins": 3, "points": 2000}, "bob": {"wins": 30, "points": 1}}
    command = scores_files(tmp_path, scores | {"Ghost": {"wins": 1, "points": 1}, "BOB": {}}, wrap)
    before = await board(process.browser())
    assert "Would raise the records of 2" in (await uno(*command, "--dry-run")).output
    assert await board(process.browser()) == before
    first, again = await uno(*command), await uno(*command)
    assert "no account:\n  'Ghost'" in first.output
    assert "left out:\n  'BOB'" in first.output
    assert "records of 0" in again.output
    assert (await board(process.browser()))[:2] == [
        "1 bob 100% won 30 30 40",
        "2 Bob 50% won 10 20 2,000",
    ]


async def test_scores_go_to_a_namesake_who_signed_up_here_only_if_asked(uno, tmp_path, process):
    alice = await account(process)
    command = scores_files(tmp_path, {"alice": {"wins": 77, "points": 5}})
    assert "--credit-new-accounts:\n  'alice'" in (await uno(*command)).output
    assert await board(alice) == []
    await uno(*command, "--credit-new-accounts")
    assert await board(alice) == ["1 Alice 100% won 77 77 5"]


async def test_two_first_sign_ins_at_once_both_work(uno, old_file, process):
    await uno("import-accounts", old_file)
    browsers = process.browser(), process.browser()
    await asyncio.gather(*(sign_in(it, "Bob", "pw") for it in browsers))
    assert [await signed_in_as(it) for it in browsers] == ["Bob", "Bob"]


async def test_a_wrong_key_or_file_gets_one_line_and_changes_nothing(
    uno, old_file, tmp_path, process
):
    await uno("import-accounts", old_file)
    before, good = await board(process.browser()), {"Bob": {"wins": 99, "points": 9}}
    for scores, wrap, words in [
        (good, lambda _: Fernet.generate_key(), "wrong key"),
        (good, lambda _: b"\xff hunter2", "does not hold a Fernet key"),
        ([1, 2], lambda key: key, "does not hold wins and points"),
        (good | {"bob": {"wins": -1}}, lambda key: key, "wins of 'bob'"),
    ]:
        assert_one_line(await uno(*scores_files(tmp_path, scores, wrap)), words)
    command = scores_files(tmp_path, good)
    (tmp_path / "scores.enc.txt").write_text(json.dumps(good))
    assert_one_line(await uno(*command), "not a Fernet-encrypted file")
    assert await board(process.browser()) == before


async def test_a_reset_password_lets_someone_locked_out_back_in(uno, old_file, process):
    alice = await account(process)
    for _ in range(8):
        await sign_in(process.browser(), password="forgotten")
    password = (await uno("reset-password", " alice")).output.splitlines()[0].split()[-1]
    assert await signed_in_as(alice) is None
    assert (await sign_in(process.browser(), password=password)).status == 303
    assert_one_line(await uno("reset-password", "nobody"), "no account named")
    await uno("import-accounts", old_file)
    assert_one_line(await uno("reset-password", "BOB"), "give the exact name")
    assert (await uno("reset-password", "bob")).exit_code == 0
