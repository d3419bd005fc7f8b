"""Add Play now, ratings, recovery codes and what an operator needs."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("playing", sa.Integer()))
    op.add_column("tables", sa.Column("looking", sa.Integer()))
    op.add_column("tables", sa.Column("play_now", sa.Text()))
    op.add_column("tables", sa.Column("opened_at", sa.Double()))
    for name, columns, where in (
        ("ix_tables_counted", ["playing"], "playing IS NOT NULL"),
        ("ix_tables_play_now", ["play_now"], "play_now IS NOT NULL"),
    ):
        condition = sa.text(where)
        op.create_index(name, "tables", columns, sqlite_where=condition, postgresql_where=condition)
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("on_board", sa.Integer(), index=True),
    )
    op.create_table(
        "rating_changes",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("round_id", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False, index=True),
        sa.Column("before", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Index("ix_rating_changes_player", "player_id", "at"),
    )
    op.create_table(
        "meetings",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("other_id", sa.Text(), primary_key=True, index=True),
        sa.Column("times", sa.Double(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False, index=True),
    )
    op.create_table(
        "recovery_codes",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("code_hash", sa.Text()),
        sa.Column("made_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "operators",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("granted_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "bans",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), index=True),
    )
    op.create_table(
        "sightings",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("signature", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False, index=True),
    )
    op.create_table(
        "shutouts",
        sa.Column("scope", sa.Text(), primary_key=True),
        sa.Column("signature", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True, index=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False, index=True),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False, index=True),
        sa.Column("reporter_id", sa.Text(), nullable=False, index=True),
        sa.Column("target_id", sa.Text(), nullable=False, index=True),
        sa.Column("target_name", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("remark", sa.Text(), nullable=False),
        sa.Column("lines", sa.Text(), nullable=False),
        sa.Column("closed_at", sa.Double()),
    )
    op.create_table(
        "blocked_words",
        sa.Column("word", sa.Text(), primary_key=True),
    )
    op.create_table(
        "operator_log",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False, index=True),
        sa.Column("operator", sa.Text(), nullable=False),
        sa.Column("deed", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
    )
    op.create_table(
        "activity",
        sa.Column("at", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("people", sa.Integer(), nullable=False),
        sa.Column("tables", sa.Integer(), nullable=False),
    )
    op.create_table(
        "process_figures",
        sa.Column("process", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("figures", sa.Text(), nullable=False),
    )
