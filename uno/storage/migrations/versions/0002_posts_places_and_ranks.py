"""Remember posts and places, and what tables are sorted and counted by."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # A database with a heartbeat already was the first release's. `postgresql.py` needs to know.
    op.execute("INSERT INTO config (name, value) SELECT 'first_release', 'yes' FROM heartbeat")
    op.create_table(
        "posts",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("ix_posts_expires_at", "posts", ["expires_at"])
    op.add_column("results", sa.Column("place", sa.Integer(), nullable=True))
    op.add_column("tables", sa.Column("changed_at", sa.Double(), nullable=True))
    op.add_column("tables", sa.Column("running_from", sa.Text(), nullable=True))
    op.add_column("tables", sa.Column("list_rank", sa.Integer(), nullable=True))
    for name, column, where in (
        ("ix_tables_running", "running_from", sa.text("running_from IS NOT NULL")),
        ("ix_tables_list_rank", "list_rank", sa.text("listing IS NOT NULL")),
    ):
        op.create_index(name, "tables", [column], sqlite_where=where, postgresql_where=where)
