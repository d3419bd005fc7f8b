"""Add clubs and tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("address_key", sa.Text(), nullable=False, unique=True),
        sa.Column("founder", sa.Text(), nullable=False, index=True),
        sa.Column("password_hash", sa.Text()),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("evening", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("last_round_at", sa.Double()),
        sa.Column("table_id", sa.Text()),
        sa.Column("used_at", sa.Double(), nullable=False, index=True),
    )
    op.create_table(
        "clubmates",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("club_id", sa.Text(), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("avatar", sa.Text(), nullable=False),
        sa.Column("account", sa.Boolean(), nullable=False),
        sa.Column("belonging", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "club_players",
        sa.Column("club_id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True, index=True),
        sa.Column("clubmate_id", sa.Text(), nullable=False, index=True),
    )
    op.create_table(
        "club_results",
        sa.Column("club_id", sa.Text(), primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("clubmate_id", sa.Text(), primary_key=True, index=True),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("evening", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("code", sa.Text(), nullable=False, unique=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.Double(), index=True),
        sa.Column("changed_at", sa.Double(), nullable=False, index=True),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.Column("organiser", sa.Text(), nullable=False, index=True),
        sa.Column("network", sa.Text(), nullable=False, index=True),
        sa.Column("club_id", sa.Text(), nullable=False, index=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
    )
    op.create_table(
        "tournament_players",
        sa.Column("tournament_id", sa.Text(), primary_key=True),
        sa.Column("player_id", sa.Text(), primary_key=True, index=True),
    )
