"""Running a bot in the background, so that the window goes on drawing."""

import time
from threading import Lock

from skirmish.analysis.worker_pool import WorkerPool
from skirmish.errors import Refusal
from skirmish.session.thinking import BotReply, BotRequest, think

# A thinking thread slows the frames and cannot be stopped, but a worker process takes 50 MB.
_QUICK_SECONDS = 1


class Thinker:
    """Asks bots, from a background thread. A bot that proves slow moves to a worker process."""

    def __init__(self) -> None:
        self._slow_bots: set[str] = set()
        self._pool = WorkerPool(jobs=1)
        self._one_at_a_time = Lock()

    def think(self, request: BotRequest) -> BotReply:
        with self._one_at_a_time:
            if request.bot in self._slow_bots:
                return self._think_in_worker(request)
            start = time.thread_time()
            reply = think(request)
            if time.thread_time() - start > _QUICK_SECONDS:
                self._slow_bots.add(request.bot)
            return reply

    def close(self) -> None:
        self._slow_bots.clear()
        self._pool.close()

    def _think_in_worker(self, request: BotRequest) -> BotReply:
        try:
            return self._pool.call(think, request)
        except Refusal:
            self.close()
            return BotReply(request.version, None, f"{request.bot} stopped while thinking")
