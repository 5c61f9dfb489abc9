"""Several people in one story."""
