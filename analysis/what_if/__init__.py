"""What would have to change for the other action to be right."""
