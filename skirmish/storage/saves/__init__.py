"""Saved battles: the record, its file format, and the library of them."""
