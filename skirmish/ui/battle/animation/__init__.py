"""Playing the journal back as short animations."""
