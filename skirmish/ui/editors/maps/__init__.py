"""The map editor, and the table to work on that the scenario editor shares."""
