"""Army lists from other programs, as armies for the free table."""
