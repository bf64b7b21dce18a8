"""Computer players.

The modules here serve every game. Each game has a folder, named as under `rules`, that holds its
own judgment and lists its players in `BOTS`.
"""
