"""A Dask cluster as an executor."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from coreset_theory.errors import InputError

PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""


@contextmanager
def cluster_at(address: str | None) -> Iterator[Executor | None]:
    """The executor of the scheduler at this address. With no address there is none."""
    if address is None:
        yield None
        return
    if not address.rpartition("://")[2].partition(":")[0].strip():
        raise InputError("the scheduler's address needs a host, as in tcp://HOST:8786")
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'stable-coresets[cluster]'") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except Exception as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(f"the scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False)
    finally:
        client.close()
