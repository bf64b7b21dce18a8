"""`skirmish list`: the files that can be given by name."""

from typing import Any

from skirmish.campaigns.files import list_campaigns
from skirmish.cli.options import AsJson
from skirmish.cli.output import note, print_json, print_table, say
from skirmish.folders import home
from skirmish.storage import catalog


def run(as_json: AsJson = False) -> None:
    listings = catalog.listings()
    listings["campaigns"] = list_campaigns()
    found = {kind: listing.usable for kind, listing in listings.items()}
    for problem in (each for listing in listings.values() for each in listing.problems):
        note(f"Left out {problem}")
    if as_json:
        print_json({kind: [_json(item) for item in items] for kind, items in found.items()})
        return
    for kind, items in found.items():
        if rows := [(it.name, it.rules, it.value.name, "yours" if it.own else "") for it in items]:
            print_table((kind.capitalize(), "Game", "Title", ""), rows)
            say()
    say(f"Your own files go in {home()}, under {', '.join(found)}.")


def _json(item: catalog.Listed[Any]) -> dict[str, object]:
    return {"name": item.name, "rules": item.rules, "title": item.value.name, "own": item.own}
