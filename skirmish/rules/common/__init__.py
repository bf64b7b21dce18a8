"""The table rules that the games share (T1 to T9)."""
