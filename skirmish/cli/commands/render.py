"""`skirmish render`: a picture of the battle screen."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from skirmish.cli.commands.play import save_named
from skirmish.cli.inputs import load_scenario
from skirmish.cli.options import ScenarioOrSave, Seed
from skirmish.cli.output import note
from skirmish.cli.overwriting import check_output, is_picture
from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.storage.saves.reading import read_save
from skirmish.storage.where import Where

MAX_PIXELS = 50_000_000
MIN_LENGTH, MAX_LENGTH = 64, 16_384  # of a picture's side, in pixels


def run(
    name: ScenarioOrSave,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.png", help="Where to write.")],
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "1440x900",
    seed: Seed = None,
) -> None:
    pixels = _parse_size(size)
    if output.suffix.lower() != ".png":
        raise Refusal(f"{output}: render writes PNG, so end the name with .png")
    check_output(output, is_picture)
    if path := save_named(name):
        if (save := read_save(path)).notice:
            note(save.notice)
        with Where(str(path)).prefix_refusals():
            session = Session(save.record)  # unlike `Session.open`, this loads no bot
    else:
        session = Session.begin(load_scenario(name), seed=seed or 0, autosave=False)
    from skirmish.ui.launch import render

    render(session, output, pixels)


def _parse_size(size: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,12}) ?[x×] ?(\d{1,12})", size.lower())):
        raise Refusal(f"--size takes a width and height such as 1440x900, not {size!r}")
    width, height = int(found[1]), int(found[2])
    if width * height > MAX_PIXELS:
        raise Refusal(f"--size {size} is over the limit of {MAX_PIXELS // 10**6} megapixels")
    if min(width, height) < MIN_LENGTH or max(width, height) > MAX_LENGTH:
        raise Refusal(f"--size {size}: each side must be {MIN_LENGTH} to {MAX_LENGTH} pixels")
    return width, height
