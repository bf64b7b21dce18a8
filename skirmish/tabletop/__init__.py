"""A table with figures on it, its journal, and the commands that change it. It knows no rules."""
