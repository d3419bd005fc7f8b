"""Alembic's entry point. The version table has our own name, as the database may be shared."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="uno_revision")
context.run_migrations()
