"""The load benchmark: the product, the floor and the baseline, driven from a second process."""
