"""The free table's screen, and the ways to set one up."""
