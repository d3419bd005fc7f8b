"""Guided rounds for someone who is new to a mode."""
