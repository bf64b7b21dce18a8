"""Choosing an army for a free table."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from skirmish.engine.free_armies import as_free_army
from skirmish.engine.free_table import FREE
from skirmish.games import ruleset_named
from skirmish.storage import catalog
from skirmish.tabletop.armies import Army
from skirmish.text import counted
from skirmish.ui.common.army_summaries import army_summary
from skirmish.ui.common.own_armies import keep_army
from skirmish.ui.importing.reading import browse_armies, read_army, try_to_read
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker


def choose_army(
    app: App, then: Callable[[Army], object], others: Iterable[tuple[str, Callback]] = ()
) -> None:
    """Offer the free armies, those of the free tables, and those of the games without a grid."""
    listed = [each.value for each in catalog.armies_own_first()]
    free = [each for each in listed if each.rules == FREE.name]
    free += [side.army for each in catalog.scenarios(FREE.name) for side in each.value.sides]
    options = [
        Option(each.name, each, army_summary(FREE, each))
        for each in dict.fromkeys(free)
        if each.size
    ]
    for army in listed:
        if not ((game := ruleset_named(army.rules)).is_free or game.grid):
            options.append(Option(army.name, army, f"{game.title} · {counted(army.size, 'piece')}"))

    def take(army: Army) -> None:
        then(as_free_army(ruleset_named(army.rules), army))

    buttons = [*others, browse_armies(app, FREE, partial(_keep, then))]
    app.push(Picker("Choose an army", options, take, others=buttons))


def open_army(app: App, path: Path, then: Callable[[Army], object]) -> None:
    try_to_read(app, path, partial(read_army, app, path, [FREE], partial(_keep, then)))


def _keep(then: Callable[[Army], object], army: Army) -> None:
    keep_army(army)
    then(army)
