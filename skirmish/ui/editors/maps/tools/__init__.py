"""What the pointer does on an editor's table."""
