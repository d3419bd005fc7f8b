"""What people and tables are called, and reading it however it was typed."""
