"""Bots, their line-ups and tournaments, and who sat at a recorded game."""
