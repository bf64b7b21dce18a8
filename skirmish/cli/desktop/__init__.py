"""What only the packaged app does, since people start it with a double-click and no terminal."""
