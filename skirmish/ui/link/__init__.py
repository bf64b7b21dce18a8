"""Play on two laptops in the window: hosting, joining, and showing what the friend does."""
