"""The example in the manual works as printed."""

import json
import re
import subprocess
import sys
from pathlib import Path

from skirmish.bots.bot import Bot
from tests.session.battles import act, begin

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")


def test_the_manuals_bot_plays_from_the_command_line(tmp_path):
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], "utf-8")
    command = re.search(r"^skirmish simulate .*", MANUAL, re.M)[0].split()
    # -P keeps the folder off the path, as it is for the installed command.
    run = [sys.executable, "-P", "-m", *command, "--jobs", "1", "--json"]
    done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True, check=True)
    result = json.loads(done.stdout)
    assert result["players"] == ["mybot:MyBot", "recruit"]
    assert result["reasons"] == {"army-morale": 4}
    assert "illegal" not in done.stderr


class Poisoner(Bot):
    """Tries to wound the enemy by writing to its figures."""

    def decide(self, prompt, mind):
        for enemy in prompt.battle.armies[1 - prompt.side].values():
            enemy.wounds = 0
        return prompt.proposal()


def test_a_bot_cannot_change_a_figure():
    session = begin(players=(f"{__name__}:Poisoner", "recruit"))
    act(session)
    assert all(figure.wounds == figure.max_wounds for figure in session.battle.figures.values())
    assert "FrozenInstanceError" in session.take_notices()[0]
