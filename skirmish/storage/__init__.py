"""Reading and writing what players keep: armies, maps, scenarios, saves and settings."""
