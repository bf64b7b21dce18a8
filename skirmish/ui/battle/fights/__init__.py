"""Reading the journal as fights and tallies. Nothing here uses pygame."""
