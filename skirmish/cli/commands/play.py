"""`skirmish play`: opening a battle in the window."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from skirmish.cli.inputs import load_scenario
from skirmish.cli.options import ScenarioOrSave, Seed, player_names, two_players
from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.errors import Refusal
from skirmish.games import bot_or_best, ruleset_named
from skirmish.session import post
from skirmish.session.session import Session
from skirmish.storage.files.finding import find
from skirmish.storage.saves.library import find_save
from skirmish.storage.saves.reading import is_save, read_save
from skirmish.tabletop.seats import BY_POST, HUMAN

_PLAYERS = "human, post or a bot for each side, such as human,recruit."


def run(
    name: ScenarioOrSave,
    players: Annotated[str | None, Option(metavar="A,B", help=_PLAYERS)] = None,
    seed: Seed = None,
) -> None:
    seats = None if players is None else _seats(players)
    if path := save_named(name):
        if seed is not None:
            raise Refusal(f"{name}: a saved battle has its own dice; --seed is for a scenario")
        if post.warning_about(save := read_save(path)):
            from skirmish.ui.launch import open_save

            open_save(save, seats)  # which asks before it stores anything
            return
        session = Session.from_save(save, seats)
    else:
        session = _begin(load_scenario(name), seats, seed)
    from skirmish.ui.launch import open_battle

    open_battle(session)


def _begin(scenario: Scenario, seats: Sequence[str] | None, seed: int | None) -> Session:
    game = ruleset_named(scenario.rules)
    if not (seats or game.is_free):
        seats = (HUMAN, bot_or_best(game, "veteran"))
    if seats and BY_POST in seats and isinstance(game, Game):
        scenario = replace(scenario, options=game.by_post(scenario.options))
    Session.begin(scenario, seats, seed, autosave=False)  # refuses bad input, display or not
    from skirmish.ui.toolkit.display import need_display

    need_display()
    return Session.begin(scenario, seats, seed, once_played=True)


def _seats(players: str) -> Sequence[str]:
    """The players that `--players` names. Only people come in any number, for a free table."""
    names = player_names(players)
    return names if set(names) <= {HUMAN, BY_POST} else two_players(players)


def save_named(name: str) -> Path | None:
    """The save that a path or name stands for, or None for a scenario, whose name comes first."""
    try:
        path = find("scenarios", name)
    except Refusal as no_scenario:
        try:
            path = find_save(name)
        except Refusal:
            raise no_scenario from None
    return path if is_save(path) else None
