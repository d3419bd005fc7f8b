"""The rules of a tournament. Time and randomness are arguments."""
