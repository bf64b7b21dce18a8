"""The tab for a scenario's prizes, reserves and events."""
