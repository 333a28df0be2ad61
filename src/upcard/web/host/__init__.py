"""What an open host needs and a laptop does not."""
