"""`skirmish army`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from skirmish.cli.options import ArmyName, AsJson, Budget, PriceList, Rules
from skirmish.cli.output import note, print_json, print_table, say
from skirmish.cli.overwriting import check_output
from skirmish.errors import Refusal

if TYPE_CHECKING:
    from skirmish.engine.game import Game
    from skirmish.engine.scenario import Prices
    from skirmish.tabletop.armies import Army, Entry

BREAKS_A_LIMIT = 1

Export = Annotated[Path | None, Option(metavar="FILE", help="Also write it as .csv or .toml.")]
Force = Annotated[bool, Option("--force", help="Let --export replace a file of yours.")]


def army(
    wanted: ArmyName,
    rules: Rules = None,
    points: Budget = 100,
    price_list: PriceList = None,
    export: Export = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Price an army and check its limits."""
    from skirmish.cli.army_files import load_army
    from skirmish.cli.terms import note_budget, prices_of
    from skirmish.games import game_named
    from skirmish.storage import catalog

    army = load_army(wanted, rules)
    game = game_named(army.rules)
    prices = prices_of(price_list, game)
    costs = [game.cost(entry.profile, prices) for entry in army.entries]
    total = game.army_cost(army, prices)
    problems = game.problems(army, points, prices)
    if export:
        _export(army, prices, export, wanted, force=force)
    if as_json:
        figures = [
            {"name": entry.profile.name, "count": entry.count, "cost": cost}
            for cost, entry in zip(costs, army.entries, strict=True)
        ]
        head = {"name": army.name, "rules": army.rules, "points": total, "legal": not problems}
        left_out = [each._asdict() for each in catalog.left_out(wanted, rules)]
        print_json(head | {"problems": problems, "figures": figures, "left_out": left_out})
    else:
        spent = f"{total} of {points} points" if game.prices else ""
        _print(game, army, prices, spent, problems)
        note_budget(game, army, points, prices)
    if problems:
        raise Exit(BREAKS_A_LIMIT)


def _print(
    game: "Game", army: "Army", prices: "Prices | None", spent: str, problems: list[str]
) -> None:
    from skirmish.text import counted, figure_noun

    say(f"{army.name} ({game.title})\n")
    titles = ["Figure", "Count", *(("Each", "Total", "Points for") if spent else ("Profile",))]
    rows = [_row(game, entry, prices) for entry in army.entries]
    print_table(titles, rows, range(1, len(titles) - 1))
    size = ", ".join(filter(None, (counted(army.size, figure_noun(game.grid)), spent)))
    say(f"\n{size}. {'Not legal:' if problems else 'Legal.'}")
    for problem in problems:
        say(f"  {problem}")


def _row(game: "Game", entry: "Entry", prices: "Prices | None") -> list[object]:
    from skirmish.storage.validation import changed_values

    profile = entry.profile
    if game.prices:
        cost, parts = game.cost(profile, prices), dict[str, object](game.itemize(profile, prices))
        numbers = [cost, cost * entry.count]
    else:
        numbers, parts = [], changed_values(profile)
    words = [
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in parts.items()
        if key not in ("name", "sprite", "picture")
    ]
    return [profile.name, entry.count, *numbers, ", ".join(words)]


def _export(army: "Army", prices: "Prices | None", path: Path, source: str, *, force: bool) -> None:
    from skirmish.storage.files.finding import find
    from skirmish.storage.files.toml_text import toml_text
    from skirmish.storage.files.writing import write_bytes
    from skirmish.storage.formats.armies import army_data
    from skirmish.storage.images.pictures import with_paths
    from skirmish.storage.spreadsheets.export import army_csv

    if path.resolve() == find("armies", source).resolve():
        raise Refusal(f"{path}: this is the army's own file; export it under another name")
    pictures: dict[Path, bytes] = {}
    if path.suffix.lower() == ".csv":
        content = army_csv(army, prices)
    elif path.suffix.lower() == ".toml":
        data, pictures = with_paths(army_data(army), path, {})
        content = toml_text(data, "").encode()
    else:
        raise Refusal(f"{path}: --export writes .csv or .toml")
    if not force:  # players edit what they export, so any difference may be their work
        check_output(path, lambda old: old == content, "choose another name, or add --force")
    for file, written in (*pictures.items(), (path, content)):
        write_bytes(file, written)
    note(f"Wrote {path}")
