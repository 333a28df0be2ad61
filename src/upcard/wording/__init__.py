"""Views and figures in words, the same on every screen."""
