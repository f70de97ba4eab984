"""A fair clustering, as JSON and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from coreset_checks.reporting.tables import aligned
from stable_coresets.core.rounding import format_up

if TYPE_CHECKING:
    from stable_coresets.fair.clustering import FairClustering


def fair_json(result: FairClustering, names: Sequence[str]) -> dict[str, Any]:
    coreset, shares = result.coreset, result.shares
    return {
        "n": len(result.labels),
        "k": len(result.centers),
        "coreset": None
        if coreset is None
        else {"size": len(coreset.points), "bound": coreset.bound},
        "centers": result.centers,
        "sizes": result.sizes,
        "groups": [
            {
                "name": name,
                "population": shares.population[g],
                "lower": shares.lower[g],
                "upper": shares.upper[g],
                "counts": result.counts[:, g],
            }
            for g, name in enumerate(names)
        ],
        **{name: getattr(result, name) for name in ("cost", "balance", "violation", "rounding")},
    }


def fair_lines(found: dict[str, Any]) -> Iterator[str]:
    yield "fair k-{objective}, k = {k}, seed {seed}: a local optimum".format(**found)
    if (coreset := found["coreset"]) is None:
        yield "  solved on all rows"
    else:
        bound = coreset["bound"]
        proved = f"proved error ≤ {format_up(bound, 4)}" if bound < 1 else "no proved error below 1"
        yield f"  solved on a coreset of {coreset['size']:,} points, with {proved}"
    for j, (size, center) in enumerate(zip(found["sizes"], found["centers"], strict=True)):
        digits = 17 if abs(center).max() >= 1e7 else 8
        yield f"  cluster {j}, size {size:,.10g}: {', '.join(f'{x:.{digits}g}' for x in center)}"
    yield from ("", *_share_table(found), "")
    yield f"average cost: {found['cost']:.8g}"
    yield f"balance: {found['balance']:.4f} (1 if every cluster mirrors the data)"
    unit = "rows" if found["weights_column"] is None else "in weight"
    yield (
        f"rounding: no share is missed by more than {format_up(found['violation'], 4)} {unit} "
        f"(guaranteed: {found['rounding']:.10g})"
    )


def _share_table(found: dict[str, Any]) -> list[str]:
    titles = ["data", "lower", "upper", *(f"cluster {j}" for j in range(found["k"]))]
    table = [["share", *titles]]
    for group in found["groups"]:
        cells = [f"{group[name]:.2%}" for name in ("population", "lower", "upper")]
        pairs = zip(group["counts"], found["sizes"], strict=True)
        cells += [f"{count / size:.2%}" if size else "empty" for count, size in pairs]
        table.append([group["name"], *cells])
    return aligned(table)
