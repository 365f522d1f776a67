"""Moves graded by the advice, and the reviews and ratings that follow."""
