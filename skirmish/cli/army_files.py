"""Loading an army for a command, with notes on whatever was not used."""

from skirmish.cli.output import note
from skirmish.storage import catalog
from skirmish.storage.files.finding import SHEET_SUFFIXES, find, named_files
from skirmish.tabletop.armies import Army


def load_army(wanted: str, rules: str | None = None) -> Army:
    """The army. Notes name what its sheet had that was left out, and any sheet of the same name."""
    army, path = catalog.load_army(wanted, rules), find("armies", wanted)
    places: dict[str, list[str]] = {}
    for place, reason in catalog.left_out(wanted, rules):
        places.setdefault(reason, []).append(place)
    for reason, named in places.items():
        note(f"Left out of {path.name} ({reason}): {'; '.join(named)}")
    for name, other in named_files("armies").items():
        if other.suffix.lower() in SHEET_SUFFIXES and name == other.name and other.stem == wanted:
            note(f"Note: {wanted} is {path.name}. For your {name}, give `{name}`.")
    return army
