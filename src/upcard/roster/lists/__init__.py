"""Lists of combatants: in rows and columns, or one typed entry after another."""
