def serve() -> None:
    """Start."""
