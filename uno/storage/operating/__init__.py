"""What an operator sees and does: their log, the notice, and how busy the site has been."""
