"""The game, and nothing else: standard library only, and no I/O."""
