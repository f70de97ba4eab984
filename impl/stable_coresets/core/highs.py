"""The one way in to HiGHS, the solver of linear and integer programs."""

from __future__ import annotations

import math
import time
from typing import Any

import highspy

from coreset_theory.errors import InputError

Model = Any  # A `highspy.Highs`, whose methods have no complete annotations.


def new_model(**options: object) -> Model:
    """A silent model. It closes the gap of an integer program, which HiGHS by default does not."""
    highs: Any = highspy.Highs
    model = highs()
    settings = {"output_flag": False, "mip_rel_gap": 0.0, "mip_abs_gap": 0.0, **options}
    for name, value in settings.items():
        if model.setOptionValue(name, value) != highspy.HighsStatus.kOk:
            raise ValueError(f"HiGHS refuses the option {name} = {value!r}")
    return model


def solve(model: Model, if_infeasible: str, deadline: float = math.inf) -> bool:
    """Whether the optimum was reached by `deadline`, a time of `time.monotonic`.

    An infeasible model raises InputError with the message `if_infeasible`.
    """
    seconds_left = max(deadline - time.monotonic(), 0.0)
    # HiGHS counts a model's earlier runs against its limit.
    model.setOptionValue("time_limit", model.getRunTime() + seconds_left)
    model.run()
    status = model.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        raise InputError(if_infeasible)
    return bool(status == highspy.HighsModelStatus.kOptimal)


def status_text(model: Model) -> str:
    """How the last run ended, in HiGHS's words."""
    return str(model.modelStatusToString(model.getModelStatus()))
