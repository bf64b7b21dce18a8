"""The parts that reports share. A page needs no other file and runs no script."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files


def document(title: str, body: str, more_style: str = "") -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{files("skirmish.session").joinpath("report.css").read_text("utf-8")}{more_style}</style>
</head>
<body>
{body}
<footer>Played on Skirmish Table</footer>
</body>
</html>
"""


def table(titles: Iterable[str], rows: Iterable[str], look: str) -> str:
    head = "".join(f"<th>{escape(title)}</th>" for title in titles)
    return f'<table class="{look}"><tr>{head}</tr>{"".join(rows)}</table>'


def row(cells: Iterable[object], look: str = "") -> str:
    return f'\n<tr class="{look}">{"".join(f"<td>{escape(str(cell))}</td>" for cell in cells)}</tr>'


def chart(label: str, height: float, parts: Iterable[str]) -> str:
    """An SVG picture 900 units wide."""
    label = escape(label)
    return f'<svg viewBox="0 0 900 {height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'
