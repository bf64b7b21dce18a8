"""The army builder, and the editor of house price lists."""
