"""The commands of `nothanks`, all but the dashboard itself."""
