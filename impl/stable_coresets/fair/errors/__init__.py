"""Lower bounds on the error of a fair coreset, and the baseline to compare it with."""
