"""`skirmish list`."""

from typing import TYPE_CHECKING, Any

from skirmish.cli.options import AsJson
from skirmish.cli.output import note, print_json, print_table, say

if TYPE_CHECKING:
    from skirmish.storage.catalog import Item


def listing(as_json: AsJson = False) -> None:
    """List the scenarios, armies and maps that can be given by name."""
    from skirmish import folders
    from skirmish.storage import catalog

    found, problems = catalog.everything()
    for problem in problems:
        note(f"Left out {problem}")
    if as_json:
        print_json({kind: [_row(item) for item in items] for kind, items in found.items()})
        return
    for kind, items in found.items():
        rows = [(i.name, i.rules, i.value.name, "yours" * i.own) for i in items]
        if rows:
            print_table((kind.capitalize(), "Game", "Title", ""), rows, range(0))
            say()
    say(f"Your own files go in {folders.home()}, under {', '.join(found)}.")


def _row(item: "Item[Any]") -> dict[str, object]:
    return {"name": item.name, "rules": item.rules, "title": item.value.name, "own": item.own}
