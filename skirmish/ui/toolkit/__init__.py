"""Widgets. Each is a call that draws it and says what it does; none outlives the frame."""
