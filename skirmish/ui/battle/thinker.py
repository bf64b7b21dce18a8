"""Where the computer thinks, so that the window goes on drawing."""

import time
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock

from skirmish.session.thinking import BotReply, BotRequest, think

# Frames are slower beside a thinking thread, and it cannot be stopped. But a worker takes 50 MB.
_QUICK_SECONDS = 1


class Thinker:
    """Call `think` from a background thread. A bot that proves slow moves to a worker process."""

    def __init__(self) -> None:
        self._slow: set[str] = set()
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._one_at_a_time = Lock()

    def think(self, question: BotRequest) -> BotReply:
        with self._one_at_a_time:
            if question.bot in self._slow:
                return self._think_apart(question)
            start = time.thread_time()
            reply = think(question)
            if time.thread_time() - start > _QUICK_SECONDS:
                self._slow.add(question.bot)
            return reply

    def close(self) -> None:
        self._slow.clear()
        if worker := self._worker:
            self._worker = None
            worker[0].terminate()

    def _think_apart(self, question: BotRequest) -> BotReply:
        _, line = self._worker = self._worker or _start_worker()
        try:
            line.send(question)
            reply: BotReply = line.recv()
        except (EOFError, OSError):
            self.close()
            return BotReply(question.version, None, f"{question.bot} stopped while thinking")
        return reply


def _start_worker() -> tuple[BaseProcess, Connection]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(line: Connection) -> None:
    """Answer questions until the window has gone."""
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            line.send(think(line.recv()))
