"""The keys and gestures that `?` lists in the map and scenario editors."""

KEYS = {
    "Tools": (
        ("V", "select"),
        ("C, D, B, L", "corners, freehand, box, line"),
        ("S", "stamp; again for the next shape"),
        ("P, X", "paint or erase squares"),
        ("1 to 9", "the kind of terrain"),
        ("Esc", "let go, or leave"),
    ),
    "The area in hand": (
        ("N, Shift + N", "the next, the one before"),
        ("Arrows; with Shift, finely", "move"),
        ("R, Shift + R", "turn"),
        ("Page Up, Page Down", "larger, smaller"),
        ("Ctrl + D", "copy"),
        ("Delete", "remove"),
    ),
    "Editing": (
        ("Ctrl + Z, Ctrl + Y", "undo, redo"),
        ("Ctrl + S", "save"),
        ("Shift, while pointing", "whole inches and 15° turns"),
        ("Backspace", "take back a corner"),
        ("Arrows, then Enter", "point and click without a mouse"),
        ("Tab", "go through the buttons"),
    ),
    "Looking": (
        ("Two fingers, or middle drag", "pan"),
        ("Ctrl + scroll, + and −", "zoom"),
        ("F", "fit the table"),
    ),
}
