"""Fairness constraints as the caller states them, and their translation into whole numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from coreset_theory.errors import InputError
from stable_coresets.core.arrays import Array
from stable_coresets.core.labels import is_blank, refuse_case_twins
from stable_coresets.core.parameters import Parameter, exact_parameter
from stable_coresets.solvers.rankings.ballots import Items
from stable_coresets.solvers.rankings.quotas import PairQuota, Quota, TopQuota

# From an item's name or number to its group's label, or a label for each item in order.
Groups = Mapping[Any, Hashable] | Iterable[Hashable]
Shares = Parameter | Mapping[Any, Parameter]
MAX_PARITY_GROUPS = 100


@dataclass(frozen=True)
class Parity:
    """For any groups A and B, the mixed pairs that each wins differ by at most δ·|A|·|B|."""

    groups: Groups
    delta: Parameter

    def _quota(self, items: Items) -> PairQuota:
        labels, group = _numbered(self.groups, items)
        if not 2 <= len(labels) <= MAX_PARITY_GROUPS:
            raise InputError(f"parity needs 2 to {MAX_PARITY_GROUPS} groups, not {len(labels)}")
        delta, sizes = min(exact_parameter(self.delta, "delta"), 1), np.bincount(group).tolist()
        leads = np.zeros((len(labels), len(labels)), int)
        for g, h in itertools.combinations(range(len(labels)), 2):
            pairs = sizes[g] * sizes[h]
            lead = math.floor(delta * pairs)
            leads[g, h] = leads[h, g] = lead - (pairs - lead) % 2
            if leads[g, h] < 0:
                raise InputError(
                    f"parity is infeasible: groups {labels[g]!r} and {labels[h]!r} have an odd "
                    f"number of mixed pairs, so delta must be at least 1/{pairs}"
                )
        return PairQuota(group, leads)


@dataclass(frozen=True)
class TopK:
    """Each group holds between ⌊lower·k⌋ and ⌈upper·k⌉ of the first k places.

    `lower` and `upper` are shares from 0 to 1: one for all groups, or a mapping from labels.
    """

    groups: Groups
    k: int
    lower: Shares = 0
    upper: Shares = 1

    def _quota(self, items: Items) -> TopQuota:
        labels, group = _numbered(self.groups, items)
        if not isinstance(self.k, Integral) or not 1 <= self.k <= len(group):
            raise InputError(f"k must be a whole number from 1 to {len(group)}, not {self.k!r}")
        k = int(self.k)
        least = [math.floor(share * k) for share in _shares(self.lower, labels, "lower", 0)]
        most = [math.ceil(share * k) for share in _shares(self.upper, labels, "upper", 1)]
        room = np.minimum(most, np.bincount(group))
        for label, needed, possible in zip(labels, least, room, strict=True):
            if needed > possible:
                raise InputError(
                    f"top-{k} is infeasible: group {label!r} must hold {needed} places, but its "
                    f"size and upper share allow {possible}"
                )
        if sum(least) > k:
            raise InputError(f"top-{k} is infeasible: the lower shares need {sum(least)} places")
        if room.sum() < k:
            raise InputError(f"top-{k} is infeasible: the upper shares fill {room.sum()} places")
        return TopQuota(group, k, np.array(least), room)


def quotas_for(fairness: Any, items: Items) -> list[Quota]:
    """One constraint, several or None."""
    if fairness is None:
        return []
    given = fairness if isinstance(fairness, list | tuple) else [fairness]
    if not all(isinstance(each, Parity | TopK) for each in given):
        raise InputError("fairness must be a Parity, a TopK or a list of them")
    return [each._quota(items) for each in given]


def _numbered(groups: Any, items: Items) -> tuple[list[Hashable], Array]:
    if isinstance(groups, str) or not isinstance(groups, Iterable):
        raise InputError(f"groups must map each item to a label, not {groups!r:.60}")
    labels: dict[Hashable, int] = {}
    group = np.full(len(items.names), -1)
    if hasattr(groups, "items"):
        given = dict(groups.items())
        if len(given) < len(list(groups.items())):
            raise InputError("`groups` holds an item twice")
        pairs = list(zip(items.named(given), given.values(), strict=True))
    else:
        listed = list(groups)
        if len(listed) > len(items.names):
            raise InputError(f"`groups` has {len(listed)} labels for {len(items.names)} items")
        pairs = list(zip(items.names, listed, strict=False))
    for item, label in pairs:
        number = items.number(item, "`groups`")
        if not isinstance(label, Hashable) or is_blank(label):
            raise InputError(f"the item {items.names[number]!r} has {label!r:.60} for a group")
        if group[number] >= 0:
            raise InputError(f"`groups` holds the item {items.names[number]!r} twice")
        group[number] = labels.setdefault(label, len(labels))
    if group.min() < 0:
        raise InputError(f"the item {items.names[group.argmin()]!r} has no group")
    refuse_case_twins(labels, "spell each group in one way")
    return list(labels), group


def _shares(given: Shares, labels: list[Hashable], name: str, default: int) -> list[Fraction]:
    by_label = given if isinstance(given, Mapping) else dict.fromkeys(labels, given)
    if unknown := [label for label in by_label if label not in labels]:
        raise InputError(f"`{name}` names the unknown group {unknown[0]!r}")
    shares = [exact_parameter(by_label.get(label, default), name) for label in labels]
    if max(shares) > 1:
        raise InputError(f"{name} is a share of the k places, from 0 to 1, not {max(shares)}")
    return shares
