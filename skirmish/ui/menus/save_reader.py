"""Reading the summaries of a folder of saves, without freezing the window."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from skirmish.storage.saves.library import Scan, Summary, count_in
from skirmish.ui.toolkit.app import App

# A folder within both limits takes about a frame to read, so it is read at once.
_FEW_SAVES = 100
_FEW_BYTES = 300_000  # of saves that the index lacks


class SaveReader:
    """Adds to `saves`, latest first, until all are read, one is `enough`, or `stop` is called."""

    def __init__(
        self, folder: Path, enough: Callable[[Summary], bool] = lambda save: False
    ) -> None:
        self.saves: list[Summary] = []
        self.total = count_in(folder)
        self.stopped = False
        self._folder, self._enough = folder, enough

    def start(self, app: App, then: Callable[[], object]) -> None:
        """Read a small folder now, and any other in the background. `then` follows either way."""
        if self.total <= _FEW_SAVES and (scan := Scan(self._folder)).unread_bytes <= _FEW_BYTES:
            self._read(scan, lambda: None)
            then()
            return

        def read() -> None:
            app.wait_for_frame()
            self._read(Scan(self._folder), app.wait_for_frame)

        app.run_in_background(read, lambda _: then())

    def stop(self) -> None:
        self.stopped = True

    def _read(self, scan: Scan, wait: Callable[[], object]) -> None:
        with closing(scan.summaries()) as summaries:
            for save in summaries:
                self.saves.append(save)
                if self.stopped or self._enough(save):
                    return
                wait()
