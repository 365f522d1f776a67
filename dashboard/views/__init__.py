"""One screen, or one part of a screen, a file."""
