"""The play aids in the window: rulers, templates, dice, counters and cards."""
