"""Seats at Play now tables, and ratings."""
