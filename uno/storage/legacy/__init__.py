"""Bring accounts and scores over from the older Flask app."""
