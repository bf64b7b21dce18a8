"""Printing. Players' text is never taken for markup or terminal codes."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

INTERRUPTED = 130  # the exit status after Ctrl-C

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(harmless(text))


def note(text: str) -> None:
    """One line on standard error."""
    print(harmless(" ".join(text.splitlines())), file=sys.stderr)


def note_problems(army: str, problems: Sequence[str]) -> None:
    if problems:
        note(f"Note: {army} is not legal, but will be played. {'. '.join(problems)}.")


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(titles: Sequence[str], rows: Iterable[Sequence[object]], numbers: range) -> None:
    """The columns in `numbers` are set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [
        Column(Text(harmless(title)), justify="right" if n in numbers else "left", overflow="fold")
        for n, title in enumerate(titles)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(harmless(str(cell))) for cell in row))
    # A file or a pipe has no width to fold names at.
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[str], object]]:
    """Gives a function to call after each battle, with what is being done. Only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    doing = progress.TextColumn("{task.description}", markup=False)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(doing, *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda words: bar.update(task, advance=1, description=harmless(words[:40]))
