"""The painting desk, where a player assembles and paints the figures of an army."""
