"""The rules of a round, as pure functions over frozen values."""
