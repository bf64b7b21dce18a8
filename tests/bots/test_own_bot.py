"""The example in the manual works as printed."""

import json
import re
import subprocess
import sys
from pathlib import Path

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
