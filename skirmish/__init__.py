"""Skirmish Table: a desktop tabletop for miniatures games."""
