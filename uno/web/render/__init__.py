"""Turn a table into HTML."""
