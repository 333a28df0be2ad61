"""One reader for each kind of file. Each has `read(content, reading)`, which gives a list of Found."""
