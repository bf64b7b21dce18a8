"""What the map and scenario editors share: a table, the tools that shape it, and its terrain."""
