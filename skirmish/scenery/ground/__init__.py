"""Paints the ground pixel by pixel, from noise and from the distance to each area's edge."""
