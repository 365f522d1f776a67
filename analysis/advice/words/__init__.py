"""Advice in words. All text here is plain: whoever shows it escapes it."""
