"""Drawing the figures on a table, and finding the one under the pointer."""
