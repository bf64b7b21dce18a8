"""The panels that float over the table. Each draws itself in whatever rectangle it is given."""
