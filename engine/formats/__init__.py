"""Tables and games as text and files."""
