"""A recorded game beyond its moves: who sat where, and how its bots play."""
