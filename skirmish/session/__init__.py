"""Battles as people play them: seats, undo, autosave and replay. Nothing here draws."""
