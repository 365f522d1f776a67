"""How seats play, and what can be guessed about them."""
