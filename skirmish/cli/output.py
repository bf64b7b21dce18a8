"""Printing, in which players' text is never taken for markup or terminal codes.

rich is imported only where it is used, since it is slow to load.
"""

import json
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager

BREAKS_A_LIMIT, UNUSABLE_INPUT, INTERRUPTED = 1, 2, 130  # exit statuses

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(_printable(text))


def note(text: str) -> None:
    """Print one line on standard error."""
    print(_printable(" ".join(text.splitlines())), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(
    titles: Sequence[str], rows: Iterable[Sequence[object]], numbers: Container[int] = ()
) -> None:
    """Print a table. The columns whose indexes are in `numbers` are aligned to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [
        Column(
            Text(_printable(title)), justify="right" if n in numbers else "left", overflow="fold"
        )
        for n, title in enumerate(titles)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_printable(str(cell))) for cell in row))
    # A file or a pipe has no width to fold names at.
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[str], object]]:
    """Show a bar on a terminal. Call the given function after each battle, with its purpose."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    doing = progress.TextColumn("{task.description}", markup=False)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(doing, *columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda words: bar.update(task, advance=1, description=_printable(words[:40]))
