"""The tuning script and the benchmark still run against the engine as it is."""

import json

import pytest
from click.testing import CliRunner

from bench import bots as bench
from scripts import tune_bots
from uno.bots import hard


def test_tuning_changes_only_the_weights_asked_for(tmp_path):
    out = tmp_path / "weights.json"
    arguments = ["no_mercy", "table", "--rounds", "6", "--out", str(out)]
    CliRunner().invoke(tune_bots.main, arguments, catch_exceptions=False)
    tuned = json.loads(out.read_text())
    assert [name for name in hard.WEIGHTS if tuned[name] != hard.WEIGHTS[name]] == [
        "merciless/table"
    ]


def test_the_benchmark_prints_a_row_for_each_contest():
    arguments = ["--mode", "flip", "--rounds", "2"]
    printed = CliRunner().invoke(bench.main, arguments, catch_exceptions=False).output
    assert printed.count("| flip |") == len(bench.CONTESTS) * len(bench.SEATS)


@pytest.mark.parametrize("size", ["partners", "open_partners"])
def test_tuning_partners_changes_only_the_team_weights_asked_for(tmp_path, size):
    out = tmp_path / "weights.json"
    arguments = ["flip", size, "--rounds", "6", "--fresh", "--out", str(out)]
    CliRunner().invoke(tune_bots.main, arguments, catch_exceptions=False)
    tuned = json.loads(out.read_text())
    changed = [name for name, weights in hard.TEAM_WEIGHTS.items() if tuned[name] != weights]
    assert changed == [f"two_sided/{size}"]


def test_the_benchmark_prints_a_row_for_each_contest_of_pairs():
    arguments = ["--partners", "--mode", "flip", "--rounds", "1"]
    printed = CliRunner().invoke(bench.main, arguments, catch_exceptions=False).output
    assert printed.count("| flip |") == len(bench.PAIR_CONTESTS)
