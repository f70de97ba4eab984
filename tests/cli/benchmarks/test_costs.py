import pytest

from coreset_cli.benchmarks.measurement import Benchmark, Workload, measure


@pytest.mark.parametrize(("cost", "status"), [(1, "met"), (3, "missed")])
def test_a_benchmark_with_a_higher_cost_is_missed(cost, status):
    race = Workload(lambda: cost, lambda: 2, cost=float)
    assert measure(Benchmark("", "", "", 1e12, lambda: race)).status == status
