"""Seeded battles as text, so that any change of play shows as a diff of the files here.

After a change that is meant to alter play, run `python -m tests.transcripts` and read the diff.
"""

import platform
from pathlib import Path

from skirmish.session.session import Session
from skirmish.storage.catalog import load_scenario

FOLDER = Path(__file__).parent
WRITTEN_ON = FOLDER / "written-on"  # holds the kind of computer that wrote the transcripts
COMPUTER = f"{platform.system()} {platform.machine()}"
SEED = 17
BATTLES = [
    ("first-clash", "recruit", "recruit"),
    ("first-clash", "veteran", "random"),
    ("wizards-duel", "general", "veteran"),
    ("dragon-hunt", "random", "recruit"),
    ("break-out", "recruit", "veteran"),
    ("bug-hunt", "recruit", "random"),
    ("last-shuttle", "recruit", "recruit"),
    ("kill-the-queen", "general", "veteran"),
    ("pitched-battle", "recruit", "random"),
    ("the-redoubt", "recruit", "recruit"),
    ("crow-field", "general", "veteran"),
]


def path_of(battle):
    return FOLDER / f"{'_'.join(battle)}.txt"


def transcript(battle):
    scenario, *players = battle
    session = Session.begin(load_scenario(scenario), players, SEED, autosave=False)
    while session.prompt:
        session.play_bot()
    lines = [text for line in session.battle.journal for text in describe(line)]
    return "\n".join([*lines, session.outcome.text, ""])


def describe(line):
    report = line.event.report()
    dice = [list(roll.dice) for roll in report.rolls]
    words = f"{line.turn} {line.phase}: {report.title}. {'; '.join(report.detail.splitlines())}"
    yield f"{words} {dice or ''}".rstrip()
    about = {*report.figures, *(move.figure for move in report.moves)}
    for name, figure in line.changes.items():
        if figure is None:
            yield f"    {name} leaves"
        elif name in about or not line.turn:
            (x, y), marks = figure.at, " ".join(sorted(figure.marks))
            yield f"    {name} at {x:.2f}, {y:.2f} with {figure.wounds} {marks}".rstrip()
