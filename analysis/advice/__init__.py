"""A question, its answer, the explanation, and their words."""
