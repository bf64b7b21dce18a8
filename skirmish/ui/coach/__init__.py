"""The coach in the window: lessons, drills and the review of a battle."""
