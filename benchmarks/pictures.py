"""Dropping a large picture on the map editor, in a process of its own, until it is drawn."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

PHOTO, MAP = (8160, 6144), (12288, 6912)
_FILES = {
    "A 50-megapixel JPEG": ("photo.jpg", PHOTO, {"quality": 92}),
    "A 50-megapixel HEIC": (
        "photo.heic",
        PHOTO,
        {"tile_size": 512, "quality": 45, "enc_params": {"preset": "ultrafast"}},
    ),
    "An 85-megapixel JPEG": ("map.jpg", MAP, {"quality": 85}),
    "An 85-megapixel PNG": ("map.png", MAP, {"compress_level": 1}),
}


class Cost(NamedTuple):
    seconds: float  # of CPU time, in all threads
    longest_frame: float  # in seconds of CPU time
    megabytes: float  # the most that the whole program held


def costs() -> Iterator[tuple[str, Cost]]:
    with TemporaryDirectory() as folder:
        for title, (name, size, options) in _FILES.items():
            _write_picture(path := Path(folder, name), size, options)
            yield title, cost_of(path)


def cost_of(path: Path) -> Cost:
    with TemporaryDirectory() as home:
        environment = {**os.environ, "SKIRMISH_HOME": home, "SDL_VIDEODRIVER": "dummy"}
        command, most = [sys.executable, "-m", __name__, path], 0
        with psutil.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    most = max(most, child.memory_info().rss)
                time.sleep(0.005)
            seconds, longest_frame = map(float, child.stdout.read().split()[-2:])
    return Cost(seconds, longest_frame, most / 2**20)


def _write_picture(path: Path, size: tuple[int, int], options: dict[str, object]) -> None:
    """Noise at three scales, which compresses about as a photo does."""
    from PIL import Image
    from pillow_heif import register_heif_opener

    def noise(step: int) -> Image.Image:
        width, height = (side // step for side in size)
        small = Image.frombytes("RGB", (width, height), Random(step).randbytes(width * height * 3))
        return small.resize(size, Image.Resampling.BILINEAR)

    register_heif_opener()
    Image.blend(Image.blend(noise(300), noise(40), 0.35), noise(6), 0.2).save(path, **options)


def _drop(path: str) -> None:
    import pygame

    from skirmish.games import MAIN_GAME, game_named
    from skirmish.storage.settings import Settings
    from skirmish.ui.editors.draft import Draft
    from skirmish.ui.editors.files import Document
    from skirmish.ui.editors.maps.document_type import MapDocumentType
    from skirmish.ui.launch import start

    app = start(Settings(mute=True))
    document_type = MapDocumentType(app)
    draft = Draft(document_type, Document(document_type.blank(game_named(MAIN_GAME))))
    app.push(document_type.editor(draft))
    app.step([], 0)
    began, frames, events = time.process_time(), [], [pygame.Event(pygame.DROPFILE, file=path)]
    while not draft.value.map.underlay:
        before = time.thread_time()
        app.step(events, 0)
        frames.append(time.thread_time() - before)
        events = []
        app.workers[-1].join()
    print(time.process_time() - began, max(frames))


if __name__ == "__main__":
    _drop(sys.argv[1])
