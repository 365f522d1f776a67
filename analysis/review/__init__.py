"""A game's decisions graded, and its luck."""
