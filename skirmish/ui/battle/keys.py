"""The keys and gestures that `?` lists in a battle, on a free table and in a replay."""

_LOOKING = (
    ("Two fingers, or middle drag", "pan"),
    ("Ctrl + scroll, + and −", "zoom"),
    ("Z", "follow the action"),
    ("F", "the whole table"),
    ("V, Shift + V", "next side's edge, a quarter turn"),
    ("L, U, B", "log, roster, briefing"),
    ("R, S", "ruler, sight line"),
    ("T", "the enemy's threats"),
    ("Page Up, Page Down", "scroll the log"),
    ("Click a line of the log", "read its rule"),
    ("O", "flat tokens or miniatures"),
    ("M", "sound on or off"),
    ("F11", "full screen"),
)
BATTLE_KEYS = {
    "Playing": (
        ("Space", "the big button"),
        ("1 to 9", "the buttons above it, or a die"),
        ("H", "a hint"),
        ("Ctrl + Z, Ctrl + Y", "undo, redo"),
        ("Ctrl + S", "save under a name"),
        ("Esc", "put back, or the menu"),
    ),
    "Moving and aiming": (
        ("Drag, or click and click", "move, charge or aim"),
        ("Box, or Shift + click", "pick a group"),
        ("Double-click, or G", "pick all that are linked"),
        ("Drag a handle, or J and K", "wheel a group"),
        ("Right-click, or W", "add a waypoint"),
        ("Right-click an enemy, or A", "attack on the way"),
        ("Backspace", "drop a waypoint or an attack"),
    ),
    "Without a mouse": (
        ("N, Shift + N", "next figure that can act"),
        ("E, Shift + E", "next enemy"),
        ("Arrows; with Shift, finely", "move the cross-hairs"),
        ("Enter, Shift + Enter", "click there"),
        ("Tab", "go through the buttons"),
    ),
    "Looking": _LOOKING,
}
FREE_KEYS = {
    "Moving": (
        ("Drag, or G and click", "move a piece or its unit"),
        ("Ctrl + drag", "move one piece of a unit"),
        ("Hold Shift", "let bases overlap"),
        ("Right-click or W; Backspace", "add a waypoint; drop it"),
        ("Q", "the limit of a move"),
        ("Drag a handle", "wheel or turn"),
        ("J, K; with Shift", "turn by 15°; by 90°"),
        ("Right-click a spot", "face it"),
        ("1 to 9, 0", "form ranks that wide"),
    ),
    "Pieces": (
        ("Click; again", "pick a unit; one piece"),
        ("Box, or Shift + click", "pick several"),
        ("X, Shift + X", "wound, heal"),
        ("Delete", "remove as a loss"),
        ("A, I, H", "activate, markers, face down"),
        ("C, P, Ctrl + D", "card, new piece, copy"),
    ),
    "Playing": (
        ("Space", "the next turn"),
        ("Ctrl + Z, Ctrl + Y", "undo, redo"),
        ("N, E, arrows, Enter", "point and click by keys"),
        ("Esc", "put back, or the menu"),
    ),
    "Tools": (
        ("D, Shift + D", "type a roll; the same again"),
        ("T, Y", "the tools; the oracle"),
        ("Shift + R, Shift + T", "a range ring; a round template"),
    ),
    "Looking": tuple(
        each for each in _LOOKING if each[0] not in ("Z", "T", "Click a line of the log")
    ),
}
REPLAY_KEYS = {
    "Replay": (
        ("Space", "play or pause"),
        ("Left, Right", "one step"),
        ("Up, Down", "one turn"),
        ("Home, End", "the start, the end"),
        ("Esc", "leave"),
    ),
    "Looking": _LOOKING,
}
