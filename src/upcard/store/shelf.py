from upcard.store.library import Kind, drop, everything, put  # OLD

__all__ = ["Kind", "drop", "everything", "put"]
