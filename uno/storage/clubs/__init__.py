"""Clubs in the database: their rows, their members, and what they keep of each round."""
