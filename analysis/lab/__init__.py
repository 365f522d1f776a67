"""Calls for notebooks and bot writers. They give DataFrames."""
