"""The Position page."""
