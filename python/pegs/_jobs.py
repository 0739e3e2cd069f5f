"""Waits for a job of the C++ core, so that threads, Ctrl-C, forks and the interpreter's exit all work."""

import atexit
import os
import select
import threading
from collections.abc import Callable

from . import _core
from .errors import Error

Progress = Callable[[str, float], object]

_running: set[_core.Job] = set()
_exiting = threading.Event()
_starting = threading.Lock()
_first_process: int | None = None  # That started a job.
_forked_during_a_job = False

SPAWN = "start the workers from multiprocessing.get_context('spawn')"


def _after_fork() -> None:
    """The threads of a job are not copied, so whichever locks they held will never be released."""
    global _forked_during_a_job, _starting
    _forked_during_a_job |= bool(_running) or _starting.locked()
    _starting = threading.Lock()
    _running.clear()


os.register_at_fork(after_in_child=_after_fork)


def was_forked_after_a_job() -> bool:
    return _first_process not in (None, os.getpid())


@atexit.register
def _stop_all() -> None:
    """A job's threads must not outlive the libraries that they use."""
    with _starting:
        _exiting.set()
    for job in list(_running):
        job.stop()


def _rest_if_exiting() -> None:
    if _exiting.is_set() and threading.current_thread() is not threading.main_thread():
        threading.Event().wait()  # It is a daemon, and ends with the process.


def completed(start: Callable[[], _core.Job], progress: Progress | None = None) -> _core.Job:
    """Starts a job, and returns it once it has ended."""
    global _first_process
    if _forked_during_a_job:
        raise Error(f"this process was forked while a call of Pegs was running; {SPAWN}")
    with _starting:
        _first_process = _first_process or os.getpid()
        is_late = _exiting.is_set() and threading.current_thread() is not threading.main_thread()
        if not is_late:
            job = start()
            _running.add(job)
    _rest_if_exiting()
    ended = select.poll()
    ended.register(job, select.POLLIN)
    try:
        while not ended.poll(50):
            if (news := job.progress()) and progress:
                progress(*news)
    finally:
        job.cancel()
        ended.poll()
        _running.discard(job)
    _rest_if_exiting()
    return job
