"""The route of one round base among other bases, solid ground and slow ground.

A `Mover` knows what is in one base's way. A `Pathfinder` gives it a straight route if it can, and
otherwise runs a `Search`. `reach` draws the ground that the base can get to.
"""
