"""Passes the engines' jobs to an executor, over a socket in a private folder."""

from __future__ import annotations

import tempfile
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path

from coreset_checks.running.jobs import NEXT, Reply, reply_to, submitted


@contextmanager
def relay(executor: Executor) -> Iterator[str]:
    """The address at which `through_relay` reaches the executor."""
    closing = threading.Event()
    with tempfile.TemporaryDirectory(prefix="coresets-") as folder:
        address = str(Path(folder, "relay"))
        with Listener(address, backlog=64) as listener:
            porter = threading.Thread(
                target=_admit, args=(listener, executor, closing), daemon=True
            )
            porter.start()
            try:
                yield address
            finally:
                closing.set()
                Client(address).close()
                porter.join(5)


def _admit(listener: Listener, executor: Executor, closing: threading.Event) -> None:
    servers: list[threading.Thread] = []
    while not closing.is_set():
        server = threading.Thread(target=_serve, args=(listener.accept(), executor), daemon=True)
        server.start()
        servers = [*filter(threading.Thread.is_alive, servers), server]
    for server in servers:
        server.join()


def _serve(engine: Connection, executor: Executor) -> None:
    """When the engine hangs up or is killed, the jobs that have not started are cancelled."""
    futures: deque[Future[Reply]] = deque()
    with engine, suppress(EOFError, OSError):
        while True:
            if (job := engine.recv_bytes()) != NEXT:
                futures.append(submitted(executor, job))
                continue
            while not futures[0].done() and not engine.poll():
                wait([futures[0]], 0.1)
            if futures[0].done():
                engine.send(reply_to(futures.popleft()))
    for future in reversed(futures):
        future.cancel()
