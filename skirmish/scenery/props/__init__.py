"""The models that stand on the ground, and where each stands."""
