"""Paints a table without its figures: the ground, any picture under it, and the props."""
