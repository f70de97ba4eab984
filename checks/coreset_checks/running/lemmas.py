"""Puts each claim's lemmas before it, and lets it use those that were proved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from coreset_checks.reporting.results import Result
from coreset_theory import Claim
from coreset_theory.proofs.proof import Theorem


@dataclass(frozen=True)
class Entry:
    """A claim, and the place in the schedule of each of its lemmas."""

    claim: Claim
    lemmas: tuple[int, ...]


def schedule(claims: Sequence[Claim]) -> tuple[list[Entry], list[int]]:
    """Every claim and lemma once, lemmas first; and the place of each of the given claims.

    A claim can name only claims that already exist, so there is no cycle.
    """
    entries: list[Entry] = []
    places: dict[int, int] = {}

    def place(claim: Claim) -> int:
        if id(claim) not in places:
            lemmas = tuple(place(lemma.claim) for lemma in claim.using)
            places[id(claim)] = len(entries)
            entries.append(Entry(claim, lemmas))
        return places[id(claim)]

    return entries, list(map(place, claims))


def with_proved_lemmas(
    entry: Entry, results: Mapping[int, Result]
) -> tuple[Claim, tuple[Theorem, ...], tuple[str, ...]]:
    """The claim without the lemmas that it may not use, the others' proofs, and a note on each."""
    kept, proofs, notes = [], [], []
    for lemma, place in zip(entry.claim.using, entry.lemmas, strict=True):
        result = results[place]
        if result.proof is None:
            obstacle = f"its verdict is {result.verdict}, and not proved"
        elif lemma.claim.form == "probability":
            obstacle = "it holds only with some probability"
        elif lemma.claim.space.name not in ("any", entry.claim.space.name):
            obstacle = f"it is about {lemma.claim.space.description}"
        elif lemma.claim.dimension not in (None, entry.claim.dimension):
            obstacle = f"it is about dimension {lemma.claim.dimension}"
        else:
            kept.append(lemma)
            proofs.append(result.proof)
            continue
        notes.append(f"the lemma {lemma.claim.id} was not used: {obstacle}")
    return replace(entry.claim, using=tuple(kept)), tuple(proofs), tuple(notes)
