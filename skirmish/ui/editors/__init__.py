"""The editors of armies, maps, scenarios and price lists, and their library, drafts and undo."""
