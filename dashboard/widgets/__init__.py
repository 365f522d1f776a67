"""The pieces that several pages show."""
