"""One reader for each kind of file. Each has `read(content, context)`, which gives a list of Found."""
