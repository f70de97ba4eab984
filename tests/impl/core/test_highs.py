import numpy as np
import pytest

from stable_coresets import InputError
from stable_coresets.core import highs


def least_x_from(bound):
    """Minimises x in [0, 1] with x ≥ bound."""
    model = highs.new_model(presolve="off")
    model.addVar(0, 1)
    model.changeColCost(0, 1)
    model.addRow(bound, np.inf, 1, [0], [1.0])
    return model


def test_a_model_is_solved_in_silence(capfd):
    model = least_x_from(0.25)
    assert highs.solve(model, "unused")
    assert model.getSolution().col_value == [0.25]
    assert capfd.readouterr().out == ""


def test_an_infeasible_model_gets_the_callers_message():
    with pytest.raises(InputError, match="no such x"):
        highs.solve(least_x_from(2), "no such x")


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(ValueError, match="presolv"):
        highs.new_model(presolv="off")
