"""What the Learn page shows: the worth of chips, a price guide, lessons and practice."""
