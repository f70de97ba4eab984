"""How much memory this process may use."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path

_CONTAINER_CAPS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_ASSUMED_ON_WINDOWS = 2**33


def usable_memory() -> int:
    """In bytes: the least of the machine's memory, its container's cap and `ulimit`."""
    if sys.platform == "win32":
        return _ASSUMED_ON_WINDOWS
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    caps.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for name in _CONTAINER_CAPS:
        with suppress(OSError, ValueError):
            caps.append(int(Path(name).read_text()))
    return min(cap for cap in caps if cap > 0)
