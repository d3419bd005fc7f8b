"""A visitor's own account, face and data."""
