"""The review of a played battle. `review.py` runs it, and `findings.py` holds its results."""
