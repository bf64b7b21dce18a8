"""The pictures that make up a figure on the table: its base, its miniature and its badges."""
