"""Showing the journal as short animations."""
