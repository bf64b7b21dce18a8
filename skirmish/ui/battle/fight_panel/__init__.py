"""The panels at the foot of the table: a fight with its dice, and the tally of a turn."""
