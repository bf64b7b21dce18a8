"""Armies, maps, scenarios and price lists, to and from the tables of a TOML file."""
