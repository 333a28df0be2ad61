"""Keys, limits and the checks on every request."""
