"""The database: its schema, its migrations, the snapshot codec and every query."""
