"""The commands. Each imports the window or a PDF library only once it needs them."""
