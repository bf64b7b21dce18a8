"""`skirmish print`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from skirmish.cli.options import Budget, PriceList, Rules
from skirmish.cli.output import note
from skirmish.cli.overwriting import check_output, is_printout
from skirmish.errors import Refusal

Subject = Annotated[str, Argument(metavar="ARMY_OR_RULES", help="An army, or a game's name.")]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")]
PaperSize = Annotated[
    Literal["a4", "letter"] | None,
    Option(
        case_sensitive=False, help="A4 if left out; a rule card is then a page of its own size."
    ),
]
Only = Annotated[Literal["roster", "tokens"] | None, Option(help="One part of an army's sheets.")]
Color = Annotated[Literal["blue", "orange"], Option(help="Of an army's tokens.")]


def print_(
    wanted: Subject,
    output: Output,
    paper: PaperSize = None,
    only: Only = None,
    color: Color = "blue",
    rules: Rules = None,
    points: Budget = 100,
    price_list: PriceList = None,
) -> None:
    """Make a PDF: an army's roster and tokens, or a game's reference."""
    from skirmish.cli.army_files import load_army
    from skirmish.cli.terms import note_budget, prices_of
    from skirmish.games import game_named, game_names
    from skirmish.storage.files.writing import write_bytes

    if output.suffix.lower() != ".pdf":
        raise Refusal(f"{output}: this writes a PDF, so the name must end in .pdf")
    check_output(output, is_printout)
    army = None if wanted in game_names() else load_army(wanted, rules)
    game = game_named(army.rules if army else wanted)
    prices = prices_of(price_list, game)
    if army:
        from skirmish.reports.printing.army import army_pdf

        note_budget(game, army, points, prices)
        side = int(color == "orange")
        pdf = army_pdf(army, paper or "a4", prices=prices, points=points, side=side, only=only)
    else:
        from skirmish.reports.printing.reference import reference_pdf

        pdf = reference_pdf(game, paper, prices)
    write_bytes(output, pdf)
    note(f"Wrote {output}")
