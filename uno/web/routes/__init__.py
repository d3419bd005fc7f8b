"""One blueprint to a file. None imports another: what they share is in `uno.web.pages`."""
