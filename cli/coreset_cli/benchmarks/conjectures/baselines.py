"""What a researcher would try without this product. Neither makes its counterexample small."""

from coreset_checks.engines import Engine

_FORMS = ("geometry", "reals")

BASELINES = {
    Engine("Hypothesis", f"{__package__}.plain_hypothesis", _FORMS, supervised=False): (),
    Engine("z3", f"{__package__}.naive_z3", _FORMS, supervised=False): ("reals",),
}
"""Each baseline, and the forms of claim that it can prove as well as refute."""
