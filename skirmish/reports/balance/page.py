"""The report as one web page."""

from html import escape
from importlib.resources import files

from skirmish.analysis.balance.playtest import Findings
from skirmish.reports.balance.blocks import Chart, Heat, Section, Sheet
from skirmish.reports.balance.contents import headline, sections
from skirmish.reports.web_page import document, table


def page(found: Findings) -> str:
    title, parts = found.playtest.terms.game.title, list(sections(found))
    summary = "".join(
        f'<dt><a href="#part{number}">{escape(each.title)}</a></dt><dd>{escape(each.verdict)}</dd>'
        for number, each in enumerate(parts)
    )
    body = f"""<header>
<p class="kicker">Balance report</p>
<h1>{escape(title)}</h1>
<p class="muted">{escape(headline(found))}. Ranges in brackets are 95% intervals.</p>
</header>
{f'<dl class="card">{summary}</dl>' if len(parts) > 1 else ""}
{"".join(_section(number, each) for number, each in enumerate(parts))}"""
    style = files("skirmish.reports.balance").joinpath("page.css").read_text("utf-8")
    return document(f"{title}: a balance report", body, style)


def _section(number: int, section: Section) -> str:
    return (
        f'\n<h2 id="part{number}">{escape(section.title)}</h2>'
        f'<p class="verdict">{escape(section.verdict)}</p>{"".join(map(_block, section.blocks))}'
    )


def _block(block: str | Sheet | Chart) -> str:
    if isinstance(block, str):
        return f'\n<p class="muted">{escape(block)}</p>'
    if isinstance(block, Chart):
        return f'\n<div class="card">{block.svg}</div>'
    rows = (f"\n<tr>{''.join(map(_cell, cells))}</tr>" for cells in block.rows)
    return f'\n<div class="card">{table(block.titles, rows, block.look)}</div>'


def _cell(cell: object) -> str:
    if isinstance(cell, Heat) and cell.chance is not None:
        look = f"hot side{int(cell.chance < 0.5)}"
        strength = abs(cell.chance - 0.5) * 1.1
        return f'<td class="{look}" style="--heat: {strength:.0%}">{escape(str(cell))}</td>'
    words, bracket, interval = escape(str(cell)).rpartition(" (")
    if bracket and " to " in interval and interval.endswith(")"):
        return f"<td>{words} <small>({interval}</small></td>"
    return f"<td>{escape(str(cell))}</td>"
