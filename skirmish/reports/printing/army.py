"""An army's roster and tokens, as one document."""

from typing import Literal

from skirmish.engine.scenario import Prices
from skirmish.reports.printing.cutouts import cutouts
from skirmish.reports.printing.paper import PAPERS, Paper, Sheet
from skirmish.reports.printing.roster import Roster
from skirmish.tabletop.armies import Army


def army_pdf(
    army: Army,
    paper: Paper = "a4",
    *,
    prices: Prices | None = None,
    points: int = 100,
    side: int = 0,
    only: Literal["roster", "tokens"] | None = None,
) -> bytes:
    """`side` gives the tokens their color."""
    names = [army.name, *(entry.profile.name for entry in army.entries)]
    sheet = Sheet(PAPERS[paper], army.name, names)
    if only != "tokens":
        Roster(sheet, army, prices, points, side).write()
    if only != "roster":
        cutouts(sheet, army, side)
    return sheet.finished()
