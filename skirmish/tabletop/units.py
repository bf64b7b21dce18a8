"""Units: figures that stay together, and are moved and named as one."""

from collections.abc import Iterable, Sequence
from typing import Any

from skirmish.geometry.base_index import linked_to
from skirmish.geometry.points import Point
from skirmish.geometry.ranks import in_ranks
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.free_profile import unit_name
from skirmish.tabletop.table import AnyTable
from skirmish.text import counted, figure_noun, unused_name

Figures = list[Figure[Any]]


def units_of(figures: Iterable[Figure[Any]]) -> list[Figures]:
    """Figures grouped by unit. One that has no unit is a group by itself."""
    units: dict[object, Figures] = {}
    for figure in figures:
        name = unit_name(figure.profile)
        units.setdefault((figure.side, name) if name else figure.id, []).append(figure)
    return list(units.values())


def unit_of(table: AnyTable, figure: Figure[Any]) -> Figures:
    """The members of a figure's unit that are on the table, with that figure first."""
    name = unit_name(figure.profile)
    others = table.armies[figure.side].values() if name else ()
    return [figure, *(o for o in others if o.id != figure.id and unit_name(o.profile) == name)]


def unused_unit_name(table: AnyTable, side: int, name: str, others: Iterable[str] = ()) -> str:
    """A name for a new unit. It is numbered if the side or `others` already have that name."""
    gone = (each.figure for each in table.departures if each.figure.side == side)
    taken = {unit_name(each.profile) for each in (*table.armies[side].values(), *gone)}
    return unused_name(name, taken.union(others))


def title_of(table: AnyTable, figures: Sequence[Figure[Any]]) -> str:
    """Some figures in a few words, which give away nothing about those that are face down."""
    noun = "piece" if table.is_free else figure_noun(table.map.grid)
    if any(each.is_face_down for each in figures):
        return counted(len(figures), f"hidden {noun}")
    if len(figures) == 1:
        return figures[0].label
    if len(units_of(figures)) > 1:
        return counted(len(figures), noun)
    name, ids = unit_name(figures[0].profile), {each.id for each in figures}
    whole = all(each.id in ids for each in unit_of(table, figures[0]))
    return name if whole else f"{len(figures)} of {name}"


def strays(ids: Sequence[str], links: Sequence[tuple[str, str]]) -> list[str]:
    """The members of a unit that no chain of `links` joins to its largest part."""
    parts: list[set[str]] = []
    for name in ids:
        if not any(name in part for part in parts):
            parts.append(linked_to(name, links))
    return [name for name in ids if name not in max(parts, key=len)]


def ranked(figures: Sequence[Figure[Any]], middle: Point, facing: float, files: int = 0) -> Figures:
    """Figures as they would stand in ranks round a spot."""
    places = in_ranks([each.base for each in figures], files).places(middle, facing)
    return [each.changed(at=at, facing=facing) for each, at in zip(figures, places, strict=True)]
