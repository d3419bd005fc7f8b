"""Let each process name the tables that it wants to hear of."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "followers",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("listener", sa.Integer(), primary_key=True),
    )
