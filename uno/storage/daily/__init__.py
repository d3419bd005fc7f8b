"""The daily deal in the database: each day's deal, each player's entries, and their streaks."""
