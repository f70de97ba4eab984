"""The values of a claim's parameters at which its samples are most likely to fail."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from coreset_checks.engines.probability.scenario import Scenario
from coreset_checks.instances import parameters

EXTREMES = (Fraction(1, 1000), Fraction(1, 10**6), Fraction(1000))
SIMPLE = 6
STEPS = 10


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`."""
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    whole = math.floor(low)
    return whole + 1 / simplest(1 / (high - whole), 1 / (low - whole))


def split(a: Fraction, b: Fraction) -> Fraction:
    """The simplest fraction in the middle third, or near the geometric mean of two far apart."""
    low, high = sorted((a, b))
    if 0 < 4 * low < high:
        middle = low * math.isqrt(int(high / low))
        return simplest(middle, middle * Fraction(3, 2))
    return simplest((2 * low + high) / 3, (low + 2 * high) / 3)


def telling(listed: list[Scenario]) -> list[Scenario]:
    """Of one population's scenarios: simple values, extreme ones, and those where the size steps.

    The hardest value for a size is the last before `ceil` gives one more draw. An extreme value
    shows a wrong rate of growth.
    """
    simple = listed[:SIMPLE]
    first = sorted(simple[:3], key=lambda scenario: scenario.size)
    smallest = sorted(listed, key=lambda scenario: scenario.size)[:3]
    extreme = [
        changed
        for value in EXTREMES
        for name in listed[0].setting
        if (changed := _with(listed[0], name, value)) is not None
    ]
    steps = [step for scenario in (*smallest, *first) for step in _steps(scenario)]
    ordered = (*first, *smallest, *extreme, *steps, *simple[3:])
    return list({tuple(scenario.setting.values()): scenario for scenario in ordered}.values())


def _steps(scenario: Scenario) -> Iterator[Scenario]:
    """For each parameter, a value just short of where the size grows, if that gains anything."""
    if scenario.size > 200:
        return
    for name, value in scenario.setting.items():
        for beyond in (value / 4, value * 4):
            other = _with(scenario, name, beyond)
            if other is None or other.size <= scenario.size:
                continue
            last = scenario
            for _ in range(STEPS):
                middle = split(last.setting[name], beyond)
                other = _with(scenario, name, middle)
                if other is not None and other.size == scenario.size:
                    last = other
                else:
                    beyond = middle
            yield last


def _with(scenario: Scenario, name: str, value: Fraction) -> Scenario | None:
    changed = replace(scenario, setting={**scenario.setting, name: value})
    in_range = parameters.in_range(scenario.task.conjecture, changed.setting)
    return changed if in_range and changed.is_relevant else None
