import numpy as np
import pytest

from ringsight.domain.statistics import laney_chart


def test_with_equal_periods_the_limits_are_those_of_an_individuals_chart():
    rejected = np.array([20, 26, 17, 23, 30, 19, 22, 80, 21, 24, 20, 22, 25, 18, 21])
    chart = laney_chart(rejected, np.full(len(rejected), 1000))
    shares = rejected / 1000
    assert chart.upper == pytest.approx(shares.mean() + 2.66 * np.abs(np.diff(shares)).mean(), 1e-3)
    assert chart.out_of_control.nonzero()[0].tolist() == [7]


def test_large_periods_that_vary_are_not_all_flagged():
    shares = np.random.default_rng(0).normal(0.03, 0.004, 60)
    chart = laney_chart((shares * 100_000).astype(int), np.full(60, 100_000))
    assert (np.abs(shares - 0.03) > 3 * np.sqrt(0.03 * 0.97 / 100_000)).sum() > 30
    assert chart.out_of_control.sum() <= 1


def test_idle_periods_are_skipped_and_small_ones_get_wider_limits():
    chart = laney_chart(np.array([9, 0, 12, 1, 8, 11]), np.array([400, 0, 400, 25, 400, 400]))
    assert np.isnan(chart.upper[1])
    assert chart.upper[3] - chart.centre == pytest.approx(4 * (chart.upper[0] - chart.centre))


@pytest.mark.parametrize("rejected", [[], [0, 90], [0] * 8, [100] * 8, [7] * 8])
def test_nothing_is_flagged_without_evidence(rejected):
    chart = laney_chart(np.array(rejected, int), np.full(len(rejected), 100))
    assert not chart.out_of_control.any()
