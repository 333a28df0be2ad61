"""Drawing in the terminal."""
