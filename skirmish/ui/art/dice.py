"""The faces of dice."""

from pygame import Surface

from skirmish.ui.art import shapes, svg
from skirmish.ui.art.cache import cached
from skirmish.ui.art.fonts import Font, text
from skirmish.ui.art.palette import BLACK, INK, IVORY, Color, html, mix

_TWO = [(-1, 1), (1, -1)]
_FOUR = [*_TWO, (-1, -1), (1, 1)]
_PIPS = {
    1: [(0, 0)],
    2: _TWO,
    3: [*_TWO, (0, 0)],
    4: _FOUR,
    5: [*_FOUR, (0, 0)],
    6: [*_FOUR, (-1, 0), (1, 0)],
}


@cached(megabytes=1)
def face(value: int, size: int, color: Color = IVORY, pip_color: Color = INK) -> Surface:
    """A die `size` pixels square: pips for 1 to 6, and a number for anything else."""
    edge = html(mix(color, BLACK, 0.28))
    body = (
        f'<rect x="-50" y="-50" width="100" height="100" rx="20" fill="{edge}"/>'
        f'<rect x="-49" y="-50" width="98" height="95" rx="19" fill="{html(color)}"/>'
    )
    pips = "".join(
        f'<circle cx="{x * 24}" cy="{y * 24 - 2}" r="{13 if value == 1 else 9.5}" '
        f'fill="{html(pip_color)}"/>'
        for x, y in _PIPS.get(value, [])
    )
    die = svg.render(body + pips, size)
    if not pips:
        font = Font(round(size * min(0.62, 1.3 / len(str(value)))), "bold")
        shapes.centered(die, text(str(value), font, pip_color), (size / 2, size * 0.47))
    return die
