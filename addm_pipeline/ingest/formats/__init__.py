"""One reader for each format. Each is a context manager that gives the tables found in a file."""
