"""Computer players. Each game has a folder here, named as under `rules`, with its `BOTS`."""
