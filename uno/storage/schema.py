"""The database's tables. Times are seconds since the epoch. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

config = Table(
    "config",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("started_at", Double, primary_key=True),
    Column("ended_at", Double, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    # The next three are for accounts. Imported names may differ only by case, so `name_key` is
    # not unique; `name_claim` holds the same value for the first holder of a name only.
    Column("password_hash", Text),
    Column("name_key", Text, index=True),
    Column("name_claim", Text, unique=True),
    # Of a guest who has signed in: the account that they became.
    Column("merged_into", Text, index=True),
    # Null for someone who has not been given one. See `avatars.unchosen`.
    Column("avatar", Text),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, nullable=False, index=True),
    Column("used_at", Double, nullable=False, index=True),
    Column("revoked_at", Double, index=True),
)

attempts = Table(
    "attempts",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("expires_at", Double, nullable=False, index=True),
)

posts = Table(
    "posts",
    metadata,
    Column("key", Text, primary_key=True),
    # Null until the post has been carried out.
    Column("answer", Text),
    Column("expires_at", Double, nullable=False, index=True),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("due_at", Double, index=True),
    Column("closed_at", Double),
    # Only the first release sets this, on a table that it could not read. See `repairs.py`.
    Column("damaged", Boolean, nullable=False, server_default=text("false")),
    Column("listing", Text),
    Column("format", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
    # The rest is null in a row that the first release wrote last.
    Column("changed_at", Double),
    # While a round is in progress, the network that the table was opened from.
    Column("running_from", Text),
    Column("list_rank", Integer),
    # Its `Headcount`. Null unless someone is playing or looking.
    Column("playing", Integer),
    Column("looking", Integer),
    # Of an open Play now table: its mode, and when it was opened.
    Column("play_now", Text),
    Column("opened_at", Double),
)


def _partial_index(name: str, column: str, where: str, *, unique: bool = False) -> Index:
    condition = text(where)
    return Index(
        name, tables.c[column], unique=unique, sqlite_where=condition, postgresql_where=condition
    )


_partial_index("ix_tables_open_code", "code", "closed_at IS NULL", unique=True)
_partial_index("ix_tables_closed", "closed_at", "closed_at IS NOT NULL")
_partial_index("ix_tables_listed", "id", "listing IS NOT NULL")
_partial_index("ix_tables_list_rank", "list_rank", "listing IS NOT NULL")
_partial_index("ix_tables_running", "running_from", "running_from IS NOT NULL")
_partial_index("ix_tables_counted", "playing", "playing IS NOT NULL")
_partial_index("ix_tables_play_now", "play_now", "play_now IS NOT NULL")

log = Table(
    "log",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("round", Integer, nullable=False),
    Column("events", Text, nullable=False),
)

attendance = Table(
    "attendance",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False, index=True),
    Column("player_id", Text, nullable=False, index=True),
    # The lease on being present. Null once the table knows that they are away.
    Column("until", Double, index=True),
)

# Which process wants notices of which table, on PostgreSQL: see `notices.py`.
followers = Table(
    "followers",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("listener", Integer, primary_key=True),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("ended_at", Double, nullable=False, index=True),
    Column("summary", Text, nullable=False),
    # Null until someone first asks for it.
    Column("review", Text),
)

results = Table(
    "results",
    metadata,
    Column("round_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player_id", Text, nullable=False),
    Column("ended_at", Double, nullable=False, index=True),
    Column("mode", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
    # Null if nobody won the round, or if the first release stored it.
    Column("place", Integer),
    # In a round of partners, the same for both of them.
    Column("team", Integer),
    Index("ix_results_player", "player_id", "ended_at"),
)

records = Table(
    "records",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("ranked", Boolean, primary_key=True),
    # A mode, or "all" for the total, so that every leaderboard is one walk along one index.
    Column("mode", Text, primary_key=True),
    Column("rounds", BigInteger, nullable=False),
    Column("wins", BigInteger, nullable=False),
    Column("points", BigInteger, nullable=False),
    Index("ix_records_board", "ranked", "mode", "wins", "points", "player_id"),
)

level_records = Table(
    "level_records",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("rounds", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

win_streaks = Table(
    "win_streaks",
    metadata,
    Column("player_id", Text, primary_key=True),
    # Since their last loss.
    Column("wins", Integer, nullable=False),
    Column("best", Integer, nullable=False),
)

daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("mode", Text, nullable=False),
    Column("seed", Text, nullable=False),
    # Their names, with commas between.
    Column("bots", Text, nullable=False),
    Column("par_turns", Integer, nullable=False),
    Column("par_points", Integer, nullable=False),
)

daily_entries = Table(
    "daily_entries",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("day", Integer, primary_key=True, autoincrement=False),
    # Two entries share a table when its seat was moved to another device.
    Column("table_id", Text, nullable=False, index=True),
    Column("code", Text, nullable=False),
    Column("round_id", Text, nullable=False),
    # The rest is null until the round ends.
    Column("ended_at", Double),
    Column("place", Integer),
    Column("turns", Integer),
    Column("points", Integer),
    Column("standing", Text),
    # Stays null for a round that does not count for its day.
    Column("sort_key", Integer),
    Index("ix_daily_entries_results", "day", "sort_key", "table_id"),
)

daily_streaks = Table(
    "daily_streaks",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("first_day", Integer, primary_key=True, autoincrement=False),
    Column("last_day", Integer, primary_key=True, autoincrement=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Text, primary_key=True),
    # The rating library's estimate of their skill, and how unsure it is.
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rounds", Integer, nullable=False),
    # What the board is ordered by. Null while the rating is provisional.
    Column("on_board", Integer, index=True),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("round_id", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    # From 0 to 1: how much the round counted, given how often these accounts had met.
    Column("weight", Double, nullable=False),
    Index("ix_rating_changes_player", "player_id", "at"),
)

meetings = Table(
    "meetings",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("other_id", Text, primary_key=True, index=True),
    Column("times", Double, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("player_id", Text, primary_key=True),
    # Null until the code has been shown.
    Column("code_hash", Text),
    Column("made_at", Double, nullable=False),
)

operators = Table(
    "operators",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("granted_at", Double, nullable=False),
)

bans = Table(
    "bans",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("at", Double, nullable=False),
    # Null for a ban with no end.
    Column("until", Double, index=True),
)

sightings = Table(
    "sightings",
    metadata,
    Column("player_id", Text, primary_key=True),
    # A keyed hash of their address and their kind of browser.
    Column("signature", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

shutouts = Table(
    "shutouts",
    metadata,
    # The id of a table or a club, or "site".
    Column("scope", Text, primary_key=True),
    Column("signature", Text, primary_key=True),
    # Who was removed or banned.
    Column("player_id", Text, primary_key=True, index=True),
    Column("at", Double, nullable=False),
    Column("until", Double, nullable=False, index=True),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    Column("reporter_id", Text, nullable=False, index=True),
    Column("target_id", Text, nullable=False, index=True),
    Column("target_name", Text, nullable=False),
    Column("table_id", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("title", Text, nullable=False),
    # "name", "title", "chat" or "other", and anything that the reporter typed.
    Column("reason", Text, nullable=False),
    Column("remark", Text, nullable=False),
    # The reported person's chat lines, as a JSON list of texts.
    Column("lines", Text, nullable=False),
    Column("closed_at", Double),
)

blocked_words = Table(
    "blocked_words",
    metadata,
    Column("word", Text, primary_key=True),
)

operator_log = Table(
    "operator_log",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
    # An account's name. Empty for the command line.
    Column("operator", Text, nullable=False),
    Column("deed", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("detail", Text, nullable=False),
)

activity = Table(
    "activity",
    metadata,
    # The start of a stretch of time, and the most that there were during it.
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("people", Integer, nullable=False),
    Column("tables", Integer, nullable=False),
)

process_figures = Table(
    "process_figures",
    metadata,
    Column("process", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("figures", Text, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    Column("source_key", Text, primary_key=True),
    Column("player_id", Text, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("address_key", Text, nullable=False, unique=True),
    Column("founder", Text, nullable=False, index=True),
    Column("password_hash", Text),
    Column("options", Text, nullable=False),
    Column("season", Integer, nullable=False),
    Column("evening", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("last_round_at", Double),
    Column("table_id", Text),
    Column("used_at", Double, nullable=False, index=True),
)

clubmates = Table(
    "clubmates",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("avatar", Text, nullable=False),
    Column("account", Boolean, nullable=False),
    Column("belonging", Text, nullable=False),
    Column("joined_at", Double, nullable=False),
)

# Which players are which clubmate. A club's history names only those, so it outlasts any guest.
club_players = Table(
    "club_players",
    metadata,
    Column("club_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True, index=True),
    Column("clubmate_id", Text, nullable=False, index=True),
)

club_results = Table(
    "club_results",
    metadata,
    Column("club_id", Text, primary_key=True),
    # The club's rounds are numbered from 1, as are its evenings and its seasons.
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("clubmate_id", Text, primary_key=True, index=True),
    Column("season", Integer, nullable=False),
    Column("evening", Integer, nullable=False),
    Column("round_id", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("mode", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("points", Integer, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("version", Integer, nullable=False),
    Column("due_at", Double, index=True),
    Column("changed_at", Double, nullable=False, index=True),
    Column("progress", Text, nullable=False),
    Column("organiser", Text, nullable=False, index=True),
    Column("network", Text, nullable=False, index=True),
    Column("club_id", Text, nullable=False, index=True),
    Column("format", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
)

# Its entrants and its organiser, so that a player's tournaments can be found.
tournament_players = Table(
    "tournament_players",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True, index=True),
)

PERSONAL = (
    *(records, results, level_records, win_streaks, daily_entries, daily_streaks),
    *(ratings, rating_changes, meetings, recovery_codes, operators, sightings),
)
"""The tables whose rows go when the player in their `player_id` does."""
