"""Plays the example battles in saves/ afresh: `python -m tools.example_saves`."""

from dataclasses import replace
from pathlib import Path

from skirmish.games import game_named, game_names
from skirmish.reports.battle import report_of
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.saves.library import SUFFIX

FOLDER = Path(__file__).parents[1] / "saves"
PLAYERS = ("veteran", "veteran")
SEEDS = range(30)
LONGEST = 8  # turns


def played(scenario_name: str, seed: int) -> Session:
    session = Session.begin(catalog.load_scenario(scenario_name), PLAYERS, seed, autosave=False)
    while session.prompt:
        session.play_bot()
    return session


def drama(session: Session) -> tuple[bool, float]:
    """A short battle with a winner, who paid as dearly as can be."""
    report = report_of(session.record)
    decided = bool(report.outcome and report.outcome.winner is not None)
    least_lost = min(side.lost[-1] / side.fielded for side in report.sides)
    return decided and report.turns <= LONGEST, least_lost


def main() -> None:
    for game in map(game_named, game_names()):
        best = max((played(game.first_scenario, seed) for seed in SEEDS), key=drama)
        best.record.settings = replace(best.record.settings, name=f"Example: {best.name}")
        path = FOLDER / f"{game.first_scenario}-example{SUFFIX}"
        best.export(path)
        print(f"{path.name}: seed {best.seed}, {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
