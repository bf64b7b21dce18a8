"""The house rules that a scenario can add to any game: H1 to H4 in docs/house-rules.md."""
