"""The PDF of an army."""

from typing import Literal

from skirmish.engine.scenario import Prices
from skirmish.reports.printing.document import PAPER_SIZES, Document, Paper
from skirmish.reports.printing.roster import Roster
from skirmish.reports.printing.tokens import write_tokens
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
    """An army's roster and tokens, or `only` one of them. `side` gives the tokens their color."""
    names = [army.name, *(entry.profile.name for entry in army.entries)]
    pdf = Document(PAPER_SIZES[paper], army.name, names)
    if only != "tokens":
        Roster(pdf, army, prices, points, side).write()
    if only != "roster":
        write_tokens(pdf, army, side)
    return bytes(pdf.output())
