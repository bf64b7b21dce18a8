"""The tab that edits a map's terrain, size and picture."""
