"""`skirmish replay`: showing or printing a saved battle."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from skirmish.cli.options import AsJson
from skirmish.cli.output import note, say
from skirmish.cli.overwriting import check_output, is_battle_report
from skirmish.errors import Refusal
from skirmish.reports import transcript
from skirmish.session.replay import Replay
from skirmish.storage.saves.library import find_save
from skirmish.storage.saves.reading import read_save
from skirmish.tasks import complete

_REPORT = "Write the battle report as a web page."


def run(
    name: Annotated[str, Argument(metavar="SAVE", help="A path, or a saved battle's name.")],
    text: Annotated[bool, Option("--text", help="Print the battle's log.")] = False,
    as_json: AsJson = False,
    report: Annotated[Path | None, Option(metavar="FILE.html", help=_REPORT)] = None,
) -> None:
    if report:
        if report.suffix.lower() not in (".html", ".htm"):
            raise Refusal(f"{report}: the report is a web page, so end the name with .html")
        check_output(report, is_battle_report)
    if (save := read_save(find_save(name))).notice:
        note(save.notice)
    if report:
        from skirmish.reports.battle_page import write_page
        from skirmish.ui.common.scenes import position_jpeg

        complete(write_page(save.record, report, position_jpeg))
    if as_json:
        sys.stdout.writelines(transcript.as_json(Replay(save.record)))
        say()
    elif text:
        say("\n".join(transcript.as_text(Replay(save.record))))
    elif not report:
        from skirmish.ui.launch import open_replay

        open_replay(save)
