"""`skirmish print`: PDFs of armies and of games' rules."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from skirmish.cli.inputs import load_army, load_prices, note_budget
from skirmish.cli.options import Budget, PriceList, Rules
from skirmish.cli.output import note
from skirmish.cli.overwriting import check_output, is_printout
from skirmish.errors import Refusal
from skirmish.games import game_named, ruleset_named, ruleset_names
from skirmish.storage.files.writing import write_bytes

_PAPER = "A4 if left out; a rule card is then a page of its own size."

Output = Annotated[Path, Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")]
Only = Annotated[
    Literal["roster", "tokens", "standees"] | None, Option(help="One part of an army's sheets.")
]
Color = Annotated[Literal["own", "blue", "orange"], Option(help="Of an army's figures.")]


def run(
    name: Annotated[str, Argument(metavar="ARMY_OR_RULES", help="An army, or a game's name.")],
    output: Output,
    paper: Annotated[
        Literal["a4", "letter"] | None, Option(case_sensitive=False, help=_PAPER)
    ] = None,
    only: Only = None,
    color: Color = "own",
    rules: Rules = None,
    points: Budget = 100,
    price_list: PriceList = None,
) -> None:
    if output.suffix.lower() != ".pdf":
        raise Refusal(f"{output}: this writes a PDF, so the name must end in .pdf")
    check_output(output, is_printout)
    army = None if name in ruleset_names() else load_army(name, rules)
    game = ruleset_named(army.rules if army else name)
    prices = load_prices(price_list, game)
    if army:
        from skirmish.reports.printing.army import PARTS, army_pdf

        note_budget(game, army, points, prices)
        parts = [only] if only else PARTS
        pdf = army_pdf(army, paper or "a4", prices=prices, points=points, color=color, parts=parts)
    else:
        from skirmish.reports.printing.reference import reference_pdf

        pdf = reference_pdf(game_named(name), paper, prices)
    write_bytes(output, pdf)
    note(f"Wrote {output}")
