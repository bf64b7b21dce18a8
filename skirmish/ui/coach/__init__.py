"""The coach in the window: the hint, the review, lessons and drills."""
