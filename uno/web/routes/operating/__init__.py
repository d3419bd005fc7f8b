"""For whoever runs the site, and the reports that reach them."""
