"""Every type that a caller can be handed has a public name."""

import dataclasses
import inspect
import subprocess
import sys
import typing

import pytest

import stable_coresets as sc

PUBLIC = {name: getattr(sc, name) for name in sc.__all__}
# These describe how the package reads points, and not a result.
OPAQUE = (sc.Metric, sc.ColumnSource, sc.DatasetOnDisk)


def own_classes(annotation):
    """The package's classes that an annotation mentions, at any depth."""
    if isinstance(annotation, list):  # The arguments of a Callable.
        return {found for part in annotation for found in own_classes(part)}
    found = own_classes(list(typing.get_args(annotation)))
    base = typing.get_origin(annotation) or annotation
    if inspect.isclass(base) and base.__module__.startswith("stable_coresets"):
        found.add(base)
    return found


def handed_out(value):
    """The annotations of what a function returns, or of a class's fields and methods."""
    if inspect.isfunction(value):
        return [typing.get_type_hints(value)["return"]]
    if not inspect.isclass(value) or any(base in OPAQUE for base in value.__mro__):
        return []
    annotations = []
    if dataclasses.is_dataclass(value):
        annotations += typing.get_type_hints(value).values()
    for name, member in inspect.getmembers(value):
        function = member.fget if isinstance(member, property) else member
        if not name.startswith("_") and inspect.isfunction(function):
            annotations += handed_out(function)
    return annotations


def unexported(value, public):
    return own_classes(handed_out(value)) - set(public.values())


@pytest.mark.parametrize("name", PUBLIC)
def test_every_returned_type_is_exported(name):
    assert not unexported(PUBLIC[name], PUBLIC)


@pytest.mark.parametrize(
    ("name", "hidden"),
    [("kmedian", "Clustering"), ("Median", "Guarantee"), ("Auditor", "Bound")],
)
def test_a_missing_export_is_noticed(name, hidden):
    fewer = {key: value for key, value in PUBLIC.items() if key != hidden}
    assert unexported(PUBLIC[name], fewer) == {PUBLIC[hidden]}


def test_the_inputs_of_public_calls_are_exported():
    assert isinstance(sc.MatrixMetric([[0, 1], [1, 0]]), sc.Metric)
    inputs = typing.get_type_hints(sc.ColumnwiseAuditor.__init__).values()
    assert own_classes(list(inputs)) <= set(PUBLIC.values())


def test_importing_the_package_and_planning_a_size_load_no_numpy():
    script = (
        "import sys, stable_coresets as sc; sc.InputError; sc.sample_size(eps=0.01, eta=0.5); "
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
