"""Pointing at a table: the pointer, the tools that it drives, and the help that they show."""
