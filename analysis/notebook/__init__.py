"""The calls for notebooks and bot writers, nearly all of which return a DataFrame."""
