"""Training and measuring, which are for the makers of the product. No page needs them."""
