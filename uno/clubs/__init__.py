"""The rules of a club. Time is an argument."""
