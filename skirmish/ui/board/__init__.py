"""A view of a table that knows no rules. It serves play, the replay and the editor."""
