"""Pickles claims for processes that have this package, but not the user's files."""

from __future__ import annotations

import importlib
import inspect
import io
import marshal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, get_type_hints

import cloudpickle

from coreset_theory import Claim, Definition, InputError
from coreset_theory.spaces import Space, space_named

_PACKAGES = ("coreset_theory", "stable_coresets", "coreset_checks")
_REGISTRY = threading.Lock()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """The engines know built-in notions and spaces by identity, so those go by name."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle hides the file's name, which errors need
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, Space):
            with suppress(InputError):
                if space_named(value.name) is value:
                    return space_named, (value.name,)
        if isinstance(value, Claim | Definition):
            home, name = value.function.__module__, value.function.__name__
            if _is_ours(home) and getattr(sys.modules.get(home), name, None) is value:
                return _imported, (home, name)
            # cloudpickle drops the globals that only a quoted annotation names.
            with suppress(Exception):  # an engine reports the mistake, with its line
                value.function.__annotations__ = get_type_hints(value.function)
        return super().reducer_override(value)


def packed(value: object) -> bytes:
    """For `pickle.loads`."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


def packed_claim(claim: Claim) -> bytes:
    """The claim, with what it uses of its own file and of the modules beside that file."""
    with _REGISTRY:
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = [m for m in _users_modules(claim) if m.__name__ not in registered]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            return packed(claim)
        except Exception as error:
            raise InputError(
                f"{claim.location}: {claim.id} cannot be sent to another process ({error}); "
                "make such objects inside a function, and give over= a list or Cases"
            ) from None
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)


def _users_modules(claim: Claim) -> Iterator[ModuleType]:
    function = inspect.unwrap(claim.function)
    folder = Path(function.__code__.co_filename).resolve().parent
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or module.__name__ != name or _is_ours(name):
            continue
        beside: Sequence[Path] = (folder / f"{name}.py", folder / name / "__init__.py")
        if name == function.__module__ or (Path(file) in beside and folder.name != "site-packages"):
            yield module


def _is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _PACKAGES


def _imported(module: str, name: str) -> object:
    return getattr(importlib.import_module(module), name)
