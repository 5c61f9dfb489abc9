"""What is wrong with a world that has the right shape."""
