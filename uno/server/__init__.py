"""Run the application under Hypercorn: the port, the worker processes and a clean stop."""
