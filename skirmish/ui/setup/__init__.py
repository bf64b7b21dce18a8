"""The screen on which a battle is set up, and its parts that the editors use too."""
