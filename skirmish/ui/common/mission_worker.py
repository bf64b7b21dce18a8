"""Making a mission in the background, so that the window stays live."""

from contextlib import suppress

from skirmish.analysis.worker_pool import Stopped
from skirmish.errors import Refusal
from skirmish.missions import Difficulty, Mission, generate_mission
from skirmish.tabletop.armies import Army
from skirmish.tabletop.dice import short_seed
from skirmish.ui.toolkit.app import App


class MissionWorker:
    """Makes one mission in a thread. Unless stopped, it ends with a `mission` or a `refusal`."""

    def __init__(
        self,
        app: App,
        army: Army,
        difficulty: Difficulty,
        kind: str | None,
        effort: float = 1,
        seed: int | None = None,
    ) -> None:
        self.seed = short_seed() if seed is None else seed
        self.share = 0.0  # of the work that is done
        self.mission: Mission | None = None
        self.refusal = ""
        self._app, self._is_stopped = app, False

        def work() -> None:
            try:
                with suppress(Stopped):
                    request = army, difficulty, self.seed, kind, effort
                    self.mission = generate_mission(*request, self._on_progress)
            except Refusal as refusal:
                self.refusal = str(refusal)

        app.run_in_background(work)

    def stop(self) -> None:
        self._is_stopped = True

    def _on_progress(self, share: float) -> None:
        if self._is_stopped:
            raise Stopped
        if share != self.share:
            self.share = share
            self._app.wake()
        self._app.wait_for_frame()
