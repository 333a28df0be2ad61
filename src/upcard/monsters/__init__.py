"""The bestiary, and what a monster can do."""
