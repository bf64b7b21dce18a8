"""Fights as the window shows them. Only the modules that draw panels use pygame."""
