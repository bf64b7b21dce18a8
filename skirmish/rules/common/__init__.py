"""What the games share: the table rules (T1 to T9), rolls, and parts of cards and tips."""
