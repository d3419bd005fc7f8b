"""Whole pages that more than one blueprint answers with."""
