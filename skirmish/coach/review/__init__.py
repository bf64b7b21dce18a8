"""The review of a played battle."""
