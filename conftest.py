"""For the whole suite: a skipped test fails, and property-based tests are seeded and quick."""

import gc

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Thousands of collected tests make each full collection slow, so have fewer of them.
gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"Skipping is not allowed: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report
