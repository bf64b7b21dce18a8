"""Playtesting armies, scenarios and prices."""
