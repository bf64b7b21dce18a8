"""Battles as people play them: undo, autosave, replay and the report. Nothing here draws."""
