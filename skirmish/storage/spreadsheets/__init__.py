"""Armies as players keep them in spreadsheets."""
