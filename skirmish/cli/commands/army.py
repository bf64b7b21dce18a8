"""`skirmish army`: an army's cost and the limits that it breaks."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from skirmish.cli.inputs import load_army, load_prices, note_budget
from skirmish.cli.options import ArmyName, AsJson, Budget, Force, PriceList, Rules
from skirmish.cli.output import BREAKS_A_LIMIT, print_json, print_table, say
from skirmish.cli.overwriting import write_export
from skirmish.engine.free_table import FREE
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.storage import catalog
from skirmish.storage.files.finding import find
from skirmish.storage.formats.armies import army_data
from skirmish.storage.images.picture_keys import with_paths
from skirmish.storage.keys import changed_values
from skirmish.storage.lengths import base_text
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import LOOK_KEYS
from skirmish.tabletop.free_profile import free_entries, unit_count
from skirmish.text import counted, figure_noun

Export = Annotated[Path | None, Option(metavar="FILE", help="Also write it as .csv or .toml.")]


def run(
    name: ArmyName,
    rules: Rules = None,
    points: Budget = 100,
    price_list: PriceList = None,
    export: Export = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    army = load_army(name, rules)
    game = ruleset_named(army.rules)
    prices = load_prices(price_list, game)
    total, problems = game.army_cost(army, prices), game.problems(army, points, prices)
    if export:
        _export(army, prices, export, name, force=force)
    if as_json:
        figures = [
            {
                "name": each.profile.name,
                "count": each.count,
                "cost": game.cost(each.profile, prices),
            }
            for each in army.entries
        ]
        head = {"name": army.name, "rules": army.rules, "points": total, "legal": not problems}
        head |= {"models": army.size} | ({"units": unit_count(army)} if game.is_free else {})
        left_out = [each._asdict() for each in catalog.left_out(name, rules)]
        print_json(head | {"problems": problems, "figures": figures, "left_out": left_out})
    elif game.is_free:
        _print_free(army, total)
    else:
        say(f"{army.name} ({game.title})\n")
        titles = [
            "Figure",
            "Count",
            *(["Each", "Total", "Points for"] if game.prices else ["Profile"]),
        ]
        rows = [_row(game, entry, prices) for entry in army.entries]
        print_table(titles, rows, range(1, len(titles) - 1))
        size = counted(army.size, figure_noun(game.grid))
        size += f", {total} of {points} points" if game.prices else ""
        say("\n  ".join([f"\n{size}. {'Not legal:' if problems else 'Legal.'}", *problems]))
        note_budget(game, army, points, prices)
    if problems:
        raise Exit(BREAKS_A_LIMIT)


def _print_free(army: Army, points: int) -> None:
    say(f"{army.name} ({FREE.title})\n")
    rows: list[list[object]] = []
    for each, count in free_entries(army):
        numbers = [count, each.wounds, round(each.cost * count)]
        rows.append([each.name, *numbers, base_text(each.make_base()), each.unit])
    print_table(["Figure", "Count", "Wounds", "Points", "Base", "Unit"], rows, range(1, 4))
    units = [counted(count, "unit")] if (count := unit_count(army)) else []
    say(f"\n{', '.join([*units, counted(army.size, 'model'), counted(points, 'point')])}.")


def _row(game: Ruleset, entry: Entry, prices: Prices | None) -> list[object]:
    profile, cost = entry.profile, game.cost(entry.profile, prices)
    parts = game.itemize(profile, prices) if game.prices else changed_values(profile)
    words = [
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in parts.items()
        if key not in ("name", *LOOK_KEYS)
    ]
    costs = [cost, cost * entry.count] if game.prices else []
    return [profile.name, entry.count, *costs, ", ".join(words)]


def _export(army: Army, prices: Prices | None, path: Path, source: str, *, force: bool) -> None:
    # Imported here because they are slow to load.
    from skirmish.storage.files.toml_text import toml_text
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
    write_export(path, content, pictures, force=force)
