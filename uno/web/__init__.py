"""The Quart application: pages, forms, frames and streams."""
