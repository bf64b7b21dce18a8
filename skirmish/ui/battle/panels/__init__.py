"""What surrounds the table."""
