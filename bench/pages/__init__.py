"""Measure the pages against their budgets, in a real browser."""
