"""Reports, bans and the word list."""
