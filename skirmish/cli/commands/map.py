"""`skirmish map`: check a map, or convert a Universal VTT one."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from skirmish.cli.options import AsJson, Force
from skirmish.cli.output import note, print_json, print_table, say
from skirmish.cli.overwriting import write_export
from skirmish.errors import Refusal
from skirmish.geometry.map import Map
from skirmish.storage import catalog
from skirmish.storage.files.finding import find, is_uvtt
from skirmish.storage.formats.maps import area_data, map_data
from skirmish.storage.formats.uvtt import import_notes, read_uvtt
from skirmish.storage.images.picture_keys import with_paths

MapName = Annotated[
    str, Argument(metavar="MAP", help="A map's path or name, or a Universal VTT file.")
]
Square = Annotated[
    float | None,
    Option(metavar="INCHES", help="The width of a Universal VTT map's squares; 1 if left out."),
]
Export = Annotated[Path | None, Option(metavar="FILE.toml", help="Also write it as a map file.")]


def run(
    name: MapName,
    square: Square = None,
    export: Export = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    path = find("maps", name)
    rules, table = _read(path, square)
    if export:
        _export(rules, table, export, path, force=force)
    if as_json:
        print_json(_json(table))
        return
    unit, picture = " squares" if table.grid else '"', ", with a picture" * bool(table.underlay)
    say(f"{table.name}: {table.width:g} by {table.height:g}{unit}{picture}")
    if counts := Counter(area.kind for area in table.areas):
        say()
        print_table(("Terrain", "Areas"), sorted(counts.items()), [1])


def _read(path: Path, square: float | None) -> tuple[str, Map]:
    """The game that a map is listed under, if it has one, and the map."""
    if not is_uvtt(path):
        if square is not None:
            raise Refusal(f"{path}: --square is only for a Universal VTT map")
        return catalog.map_with_rules(path)
    square = 1 if square is None else square
    table = read_uvtt(path, square)
    for each in import_notes(table, square):
        note(f"{each}.")
    return "", table


def _json(table: Map) -> dict[str, Any]:
    doors = (area for area in table.areas if area.kind == "door")
    return {
        "name": table.name,
        "width": table.width,
        "height": table.height,
        "areas": [area_data(area) for area in table.areas if area.kind not in ("wall", "door")],
        "walls": [area.line for area in table.areas if area.kind == "wall"],
        "doors": [{"ends": door.line, "open": door.open} for door in doors],
    }


def _export(rules: str, table: Map, path: Path, source: Path, *, force: bool) -> None:
    from skirmish.storage.files.toml_text import toml_text  # slow to load

    if path.suffix.lower() != ".toml":
        raise Refusal(f"{path}: --export writes .toml")
    if path.resolve() == source.resolve():
        raise Refusal(f"{path}: this is the map's own file; export it under another name")
    data, pictures = with_paths(({"rules": rules} if rules else {}) | map_data(table), path, {})
    write_export(path, toml_text(data, "").encode(), pictures, force=force)
