"""A day's results are counted from an index, however many people played."""

import pytest
from sqlalchemy import text

from uno.storage.daily.entries import counts_query


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'uno.db'}"


async def test_counting_a_days_results_reads_only_the_index(database):
    query = counts_query(1).compile(compile_kwargs={"literal_binds": True})
    first, *_ = await database.rows(text(f"EXPLAIN QUERY PLAN {query}"))
    assert "COVERING INDEX ix_daily_entries_results (day=?" in first.detail
