"""The project's one way to read and write users' files."""
