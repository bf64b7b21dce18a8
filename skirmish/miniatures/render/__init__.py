"""Builds solids and draws them as lit pictures. Nothing here knows what a figure is.

Lengths are in inches. A model's x runs to its right, y to its front and z up from the ground.
"""
