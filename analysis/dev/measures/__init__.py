"""The measurements behind the documented and the shipped figures.

Each takes a Sample and returns a JSON-ready dict, with any table under "rows". Errors are one standard error.
"""
