"""Kills a process in mid-battle, and sees what its save has kept.

`python -m tests.session.kills 200` does so 200 times.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from skirmish.games import game_names
from skirmish.session.session import Session
from tests.session.battles import act, begin, snapshot

PLAYERS = ("random", "recruit")


def play_forever(game, first_seed):
    for seed in count(first_seed):
        session = begin(game, PLAYERS, seed)
        while True:
            print(seed, session.record.done, session.path.name, flush=True)
            if not session.prompt:
                break
            act(session)


def kill_once(game, seed, home):
    """How many more actions the save holds than the process had said were done."""
    command = [sys.executable, "-m", "tests.session.kills", game, str(seed)]
    environment = os.environ | {"SKIRMISH_HOME": str(home), "PYTHONUTF8": "1"}
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, cwd=root) as child:
        first = child.stdout.readline()
        time.sleep(Random(seed).uniform(0, 0.15))
        child.kill()
        said = (first + child.stdout.read()).decode().split("\n")[-2]
    seed, done, name = said.split()
    for path in (home / "saves").glob("*.skirmish"):
        Session.open(path, autosave=False)
    resumed = Session.open(home / "saves" / name, autosave=False)
    unbroken = act(begin(game, PLAYERS, int(seed), autosave=False), resumed.record.done - 1)
    assert snapshot(resumed) == snapshot(unbroken)
    return resumed.record.done - int(done)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        play_forever(sys.argv[1], int(sys.argv[2]))
    games, surplus = game_names(), Counter()
    for number in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as folder:
            surplus[kill_once(games[number % len(games)], number, Path(folder))] += 1
    print("Kills, by actions saved beyond those reported done:", dict(surplus))
    sys.exit(min(surplus) < 0)
