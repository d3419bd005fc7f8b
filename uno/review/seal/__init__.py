"""A finished round's record, and the check that its cards came from its sealed seed."""
