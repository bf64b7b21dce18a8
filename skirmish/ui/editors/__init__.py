"""The editors, and what they share: a library, drafts with undo, and saving."""
