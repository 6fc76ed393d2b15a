"""How a worker process keeps out of the event loop's way."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress

from portable.streams import use_utf8

_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def become_worker() -> None:
    use_utf8()
    # Ctrl-C reaches the whole process group, and the server decides what follows.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    _leave_a_core_free()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def take_only_idle_time() -> None:
    """Such a process gives way at once, so it may use the core that the others leave free."""
    if sys.platform == "linux" and multiprocessing.parent_process():
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            os.sched_setaffinity(0, os.sched_getaffinity(os.getppid()))


def _leave_a_core_free() -> None:
    """Even a niced worker keeps its core for a few milliseconds, while a move waits."""
    if sys.platform != "linux":
        return
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) > 1:
        # The same for all of one server's workers, and not for every server.
        del cores[os.getppid() % len(cores)]
        with suppress(OSError):
            os.sched_setaffinity(0, cores)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
