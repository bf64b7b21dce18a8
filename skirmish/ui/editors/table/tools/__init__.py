"""The tools that draw, select and reshape outlines and squares."""
