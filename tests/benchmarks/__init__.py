"""Scripts that time the product or measure it under load. They print figures, and pytest does not collect them."""
