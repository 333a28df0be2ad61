"""Everything that lasts: in one SQLite file or, for a host, in PostgreSQL."""
