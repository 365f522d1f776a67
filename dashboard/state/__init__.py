"""What a visitor has entered, how each part of it is edited, and how it is written in a link."""
