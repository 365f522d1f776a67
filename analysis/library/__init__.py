"""Stored games, and what is derived from them: friends, leaks and drills."""
