"""Finding the route of one round base among other bases, walls and slow ground."""
