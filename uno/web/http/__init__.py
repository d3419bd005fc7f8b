"""Read requests and make responses."""
