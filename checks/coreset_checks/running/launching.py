"""The user's side of the launcher: starts it on first use, and asks it for workers."""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, Literal

from coreset_theory.errors import InputError

PRELOADED = ("coreset_checks.running.serving", "coreset_checks.engines.supervision")
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    f"from coreset_checks.running.launcher import main; main({PRELOADED})"
)


class LauncherProcess:
    """One launcher, which all the threads of this process share."""

    def __init__(self) -> None:
        self.owner = os.getpid()
        self.lock = threading.RLock()
        # In a session of its own, it outlives a Ctrl-C just long enough to kill the workers.
        self.process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(os.fspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )

    @property
    def usable(self) -> bool:
        """False once it has ended, and in a fork of the process that started it."""
        return self.owner == os.getpid() and self.process.poll() is None

    def ask(self, method: Literal["load", "start", "kill"], argument: object) -> Any:
        """The answer of this method of `launcher.Launcher`."""
        assert self.process.stdin and self.process.stdout
        with self.lock:
            try:
                self.process.stdin.write(pickle.dumps((method, argument)))
                return pickle.load(self.process.stdout)
            except (EOFError, OSError, ValueError):
                self.close()
                raise InputError("the process that starts the engines ended early") from None
            except BaseException:  # after a Ctrl-C, the next answer would be this request's
                self.close()
                raise

    def close(self) -> None:
        """End the launcher and its workers. In a fork of the owner, only let go of it."""
        for stream in (self.process.stdin, self.process.stdout):
            assert stream
            with suppress(OSError):
                stream.close()
        if self.owner == os.getpid():
            self.process.wait()


_current: LauncherProcess | None = None
_starting = threading.Lock()


def launcher() -> LauncherProcess:
    """The running launcher. The first call starts one, and does not wait for it."""
    global _current
    with _starting:
        if _current is None or not _current.usable:
            shut_down()
            _current = LauncherProcess()
        return _current


@atexit.register
def shut_down() -> None:
    """End the launcher and every worker. The next check starts another."""
    if _current is not None:
        _current.close()


def _forget() -> None:
    """A fork that kept the pipe open would keep the launcher alive after its owner."""
    global _starting
    _starting = threading.Lock()
    shut_down()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
