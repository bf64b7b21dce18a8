"""The panels around the table. Each draws itself in whatever rectangle it is given."""
