"""A bot that the check loads into the built app, to try there what no command reaches."""

import pkgutil
from importlib import import_module
from pathlib import Path

import skirmish
from skirmish.analysis.worker_pool import WorkerPool
from skirmish.bots.bot import Passive
from skirmish.games import game_names
from skirmish.storage.images.pictures import TOKEN, read_picture
from skirmish.ui.art import fonts


class Probe(Passive):
    """A passive bot. The check is in importing its module."""


for module in pkgutil.walk_packages(skirmish.__path__, "skirmish."):
    import_module(module.name)
for photo in Path().glob("photo.*"):
    read_picture(photo, TOKEN)
for style in ("regular", "bold", "title"):
    fonts.measure("Aж אب ა한戦あ", fonts.Font(16, style))
with WorkerPool(jobs=1) as pool:
    pool.call(game_names)
