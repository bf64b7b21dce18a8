"""Hints, the review of a battle, lessons and drills, for any game and with no window."""
