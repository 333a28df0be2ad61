"""Play a fight in the oldest browsers that Upcard supports: python -m tools.browsers [NAME…]."""
