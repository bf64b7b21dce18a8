"""The battle screen and the replay. They know no game: prompts, cards and reports drive them.

`AnimatedTable` is the table, `panels` float over it, and `TableScreen` lays both out. `animation`
plays the journal back. `BattleController` plays a session, and `tools` answer its prompts.
"""
