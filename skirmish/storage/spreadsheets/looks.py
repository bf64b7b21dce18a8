"""A kit or an army's colors as the text of one cell, such as `body=orc skin=#aa7744`."""

import re
from collections.abc import Mapping

from skirmish.errors import Refusal
from skirmish.miniatures import SLOTS, ArmyColors, Kit, KitError, kit_names, read_kit

_PAIR = re.compile(r"([\w-]+)\s*=\s*([^\s,;=]+)")


def kit_cell(kit: Kit | None) -> str:
    written = kit.to_data() if kit else ""
    if isinstance(written, str):
        return written
    paints = written.pop("colors", {})
    return _cell(written | paints)


def colors_cell(colors: ArmyColors | None) -> str:
    return _cell(colors.to_data()) if colors else ""


def kit_in(cell: str) -> Kit:
    """The inverse of `kit_cell`. A mistake raises a `Refusal`."""
    try:
        if "=" not in cell:
            return read_kit(cell)
        pairs = _pairs(cell)
        is_paint = {
            key: value[0] == "#" or value in ("army", "trim") for key, value in pairs.items()
        }
        paints = {key: pairs.pop(key) for key in is_paint if is_paint[key] and key not in SLOTS}
        return read_kit({**pairs, "colors": paints})
    except KitError as error:
        raise Refusal(str(error)) from error


def colors_in(cell: str) -> ArmyColors:
    """The inverse of `colors_cell`. A mistake raises a `Refusal`."""
    try:
        return ArmyColors.from_data(_pairs(cell))
    except KitError as error:
        raise Refusal(str(error)) from error


def are_looks(cells: list[str]) -> bool:
    """Whether a column holds kits or colors. One of the same title may be the player's notes."""
    return all("=" in cell or "-".join(cell.lower().split()) in kit_names() for cell in cells)


def _cell(table: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in table.items())


def _pairs(cell: str) -> dict[str, str]:
    if rest := _PAIR.sub("", cell[:2000]).strip(" ,;"):
        raise KitError(f'"{rest[:60]}" is not like helmet=crown or trim=#c08040.')
    return dict(_PAIR.findall(cell[:2000].lower()))
