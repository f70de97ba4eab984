"""The engines. Each is a module whose `run(task)` yields better and better results."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Engine:
    """The module that holds an engine, and the forms of claim that it takes."""

    name: str
    module: str
    forms: tuple[str, ...]
    refutes: bool = True
    meets_hypotheses: bool = True
    """False if its proofs, and its searches that end with no test, may be of a vacuous claim."""
    supervised: bool = True
    """Whether its results are held to the rules for a claim that is a formula."""
    patience: float = 3.0
    """The most seconds that it waits for a free core, after the engine before it has started."""

    @property
    def rank(self) -> int:
        """A lower rank takes precedence."""
        return ENGINES.index(self)


ENGINES = (
    Engine(
        "proof",
        f"{__name__}.proof.engine",
        ("geometry", "reals", "probability"),
        refutes=False,
        meets_hypotheses=False,
    ),
    Engine("z3 search", f"{__name__}.search.engine", ("geometry", "reals"), meets_hypotheses=False),
    Engine("climbing", f"{__name__}.climbing.engine", ("geometry",), patience=0.3),
    Engine("exhaustive", f"{__name__}.exhaustive", ("geometry",)),
    Engine("sampling", f"{__name__}.random_instances", ("geometry",)),
    Engine("cases", f"{__name__}.predicate", ("predicate",), supervised=False),
    Engine("sampling", f"{__name__}.probability.engine", ("probability",)),
    Engine("none", f"{__name__}.cited", ("cited",), supervised=False),
)
