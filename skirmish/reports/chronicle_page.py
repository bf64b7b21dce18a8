"""A campaign's chronicle as a web page."""

from pathlib import Path

from skirmish.campaigns.chronicle import chronicle, service_text, standing
from skirmish.campaigns.playthrough import Playthrough
from skirmish.miniatures import side_colors
from skirmish.reports.web_page import portrait_url, render
from skirmish.storage.files.writing import write_bytes
from skirmish.tasks import Task


def write_chronicle(run: Playthrough, path: Path) -> Task[None]:
    """A task that writes the page. If it is stopped, nothing is written."""
    (colors,) = side_colors((run.campaign.army.colors,))
    kinds = {each.id: run.kind(each) for each in run.progress.members}
    distinct, portraits = list(dict.fromkeys(kinds.values())), []
    for kind in distinct:
        portraits.append(portrait_url(kind, colors))
        yield len(portraits) / len(distinct)
    page = render(
        "chronicle.html",
        run=run,
        standing=standing(run),
        entries=chronicle(run),
        service_text=service_text,
        portraits=portraits,
        portrait_of={member: distinct.index(kind) for member, kind in kinds.items()},
    )
    write_bytes(path, page.encode())
