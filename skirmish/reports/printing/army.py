"""The PDF of an army."""

from collections.abc import Collection
from typing import Literal

from skirmish.engine.scenario import Prices
from skirmish.miniatures import side_colors
from skirmish.reports.printing.document import PAPER_SIZES, Document, Paper
from skirmish.reports.printing.roster import Roster
from skirmish.reports.printing.standees import Standees
from skirmish.reports.printing.tokens import write_tokens
from skirmish.tabletop.armies import Army

Part = Literal["roster", "tokens", "standees"]
PARTS: tuple[Part, ...] = ("roster", "tokens", "standees")


def army_pdf(
    army: Army,
    paper: Paper = "a4",
    *,
    prices: Prices | None = None,
    points: int = 100,
    color: Literal["own", "blue", "orange"] = "own",
    parts: Collection[Part] = PARTS,
) -> bytes:
    """An army's sheets. An army that has no colors of its own is blue."""
    blue, orange = side_colors((None, None))
    colors = {"own": army.colors or blue, "blue": blue, "orange": orange}[color]
    names = [army.name, *(entry.profile.name for entry in army.entries)]
    pdf = Document(PAPER_SIZES[paper], army.name, names)
    if "roster" in parts:
        Roster(pdf, army, prices, points, colors).write()
    if "tokens" in parts:
        write_tokens(pdf, army, colors)
    if "standees" in parts:
        Standees(pdf, army, colors).write()
    return bytes(pdf.output())
