"""The pictures that players bring, and the bundled sprites."""
