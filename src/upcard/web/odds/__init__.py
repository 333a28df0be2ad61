"""What the odds page asks, and the answer that a worker draws for it."""
