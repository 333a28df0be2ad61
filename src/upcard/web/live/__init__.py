"""Open screens, and the patches that keep them up to date."""
