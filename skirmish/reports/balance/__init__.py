"""The findings of a playtest, for people and for programs."""
