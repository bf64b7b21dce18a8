"""The commands that move or turn a single figure by hand."""

from skirmish.tabletop.commands import MoveFigures, Placement


def place(figure_id, at, facing=0.0):
    return MoveFigures((Placement(figure_id, (at,), facing),))


def turn(figure_id, facing):
    return MoveFigures((Placement(figure_id, (), facing),))
