"""The ledger must notice a fault in any definition or construction. Run by `nox -s faults`.

Each table of the TOML files beside this one names a function of coreset_theory. Each of its
entries is a fault: a piece of the function's source, what replaces it, and then the ledger rows
that must each get a verdict other than the expected one. The engines run in this process, because
a worker would import the function afresh.
"""

import functools
import importlib
import inspect
import pkgutil
import sys
import textwrap
import tomllib
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import CodeType

import pytest

from coreset_checks.engines import ENGINES
from coreset_checks.engines.supervision import results_of
from coreset_checks.engines.task import Task
from coreset_checks.ledger import statements
from coreset_checks.running.lemmas import Entry, with_proved_lemmas
from coreset_checks.running.precedence import DECISIVE, verdict_of

PACKAGES = ("definitions", "spaces", "fair")
NOT_MATHEMATICS = {
    "fair.cost:check_power",  # only refuses bad input
    "spaces:space_named",  # only imports a module
    "spaces:by_embedding",  # only declares properties, at import, before a fault can be planted
    "spaces.jaccard:spelling",  # only writes a point for the reader
    "spaces.kendall:spelling",  # likewise
    "spaces:Space.has_coordinates",  # only tells the engines which search applies
}
TABLES = {
    target: faults
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for target, faults in tomllib.loads(file.read_text("utf-8")).items()
}
FAULTS = [
    pytest.param(target, old, new, rows, id=f"{target}: {name}")
    for target, faults in TABLES.items()
    for name, (old, new, *rows) in faults.items()
]
ROWS = sorted({row for fault in FAULTS for row in fault.values[-1]})


def function_behind(member):
    if isinstance(member, functools.cached_property):
        return member.func
    return member.fget if isinstance(member, property) else inspect.unwrap(member)


def function_named(target):
    module, name = target.split(":")
    owner = importlib.import_module(f"coreset_theory.{module}")
    return function_behind(functools.reduce(getattr, name.split("."), owner))


def public_functions(owner, module):
    for name, member in vars(owner).items():
        if name.startswith("_") and name != "__call__":
            continue
        if inspect.isclass(member) and member.__module__ == module:
            yield from public_functions(member, module)
        elif inspect.isfunction(found := function_behind(member)) and found.__module__ == module:
            yield f"{module.removeprefix('coreset_theory.')}:{found.__qualname__}"


def public_targets():
    for name in PACKAGES:
        package = importlib.import_module(f"coreset_theory.{name}")
        inner = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in [package.__name__, *(found.name for found in inner)]:
            yield from public_functions(importlib.import_module(module), module)


def faulty_code(function, old, new):
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1, f"{old!r} must occur once in {function.__qualname__}"
    module = compile(source.replace(old, new), "<planted fault>", "exec")
    codes = (constant for constant in module.co_consts if isinstance(constant, CodeType))
    return next(code for code in codes if code.co_name == function.__name__)


def clear_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith("coreset_"):
            for member in list(vars(module).values()):
                if hasattr(type(member), "cache_clear"):
                    member.cache_clear()


@contextmanager
def planted(target, old, new):
    """Swaps the function's code, so the fault reaches every module that has imported it."""
    function = function_named(target)
    sound = function.__code__
    function.__code__ = faulty_code(function, old, new)
    clear_caches()
    try:
        yield
    finally:
        function.__code__ = sound
        clear_caches()


def result_of(statement):
    places = tuple(range(len(statement.using)))
    earlier = {place: result_of(statement.using[place].claim) for place in places}
    usable, lemmas, _ = with_proved_lemmas(Entry(statement, places), earlier)
    task, results = Task(replace(usable, expect=None), lemmas=lemmas), []
    for engine in (engine for engine in ENGINES if statement.form in engine.forms):
        for result in results_of(engine, task):
            if result.verdict in DECISIVE:
                return result
            results.append(result)
    return verdict_of(results, [], task.options.timeout)


def test_every_definition_and_construction_has_a_fault():
    public = set(public_targets())
    assert {"definitions.strong:strong", "spaces.tree:Tree.embedding", *NOT_MATHEMATICS} <= public
    assert public - NOT_MATHEMATICS - {target for target in TABLES if TABLES[target]} == set()


def test_every_fault_fits_the_source_and_names_a_row():
    assert statements(ROWS)
    for target, old, new, rows in (fault.values for fault in FAULTS):
        assert rows and old != new and faulty_code(function_named(target), old, new)


@pytest.mark.slow
@pytest.mark.parametrize("row", ROWS)
def test_without_a_fault_the_row_has_its_verdict(row):
    [statement] = statements([row])
    assert result_of(statement).verdict == statement.expect


@pytest.mark.slow
def test_planting_a_harmless_change_is_not_noticed():
    [statement] = statements(["sanity-coresets"])
    with planted("definitions.strong:strong", "(1 + eps)", "(eps + 1)"):
        assert result_of(statement).verdict == statement.expect


@pytest.mark.slow
@pytest.mark.parametrize(("target", "old", "new", "rows"), FAULTS)
def test_the_ledger_notices(target, old, new, rows):
    for statement in statements(rows):
        with planted(target, old, new):
            result = result_of(statement)
        assert result.verdict not in (statement.expect, "error", "unknown"), statement.id
