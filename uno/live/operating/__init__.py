"""The live parts of running a site: an operator's acts, the notice, the word list and metrics."""
