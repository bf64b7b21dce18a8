"""The manual's pages, read from Markdown and set in type for the window."""
