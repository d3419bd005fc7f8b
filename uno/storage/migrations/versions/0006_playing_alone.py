"""Add reviews, the daily deal, records by bot level, and streaks."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("review", sa.Text(), nullable=True))
    op.create_table(
        "level_records",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
    )
    op.create_table(
        "win_streaks",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=False),
    )
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("bots", sa.Text(), nullable=False),
        sa.Column("par_turns", sa.Integer(), nullable=False),
        sa.Column("par_points", sa.Integer(), nullable=False),
    )
    op.create_table(
        "daily_entries",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Text(), nullable=False, index=True),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.Double()),
        sa.Column("place", sa.Integer()),
        sa.Column("turns", sa.Integer()),
        sa.Column("points", sa.Integer()),
        sa.Column("standing", sa.Text()),
        sa.Column("sort_key", sa.Integer()),
    )
    op.create_index("ix_daily_entries_results", "daily_entries", ["day", "sort_key", "table_id"])
    op.create_table(
        "daily_streaks",
        sa.Column("player_id", sa.Text(), primary_key=True),
        sa.Column("first_day", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("last_day", sa.Integer(), primary_key=True, autoincrement=False),
    )
