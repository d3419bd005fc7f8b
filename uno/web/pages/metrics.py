"""The site's figures as Prometheus text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString
from quart import Response

from uno.live.operating.metrics import SiteFigures

_USUAL_REFUSALS = ("400", "403", "404", "409", "429", "500", "503")
"""Given from zero, since Prometheus cannot see the rise with which a series begins."""


def metrics_page(site: SiteFigures) -> Response:
    return Response(generate_latest(_Collector(site)), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass(frozen=True)
class _Collector:
    site: SiteFigures

    def collect(self) -> Iterator[Metric]:
        site = self.site
        yield CounterMetricFamily(
            "uno_moves", "Moves by people that were committed.", sum(site.moves.values())
        )
        bounds, counts = map(floatToGoString, site.moves), accumulate(site.moves.values())
        yield HistogramMetricFamily(
            "uno_move_latency_seconds",
            "From the post of a move to its commit.",
            buckets=list(zip(bounds, counts, strict=True)),
            sum_value=site.move_seconds,
        )
        refusals = CounterMetricFamily(
            "uno_refusals", "Requests that were refused or that failed.", labels=["status"]
        )
        for status in sorted({*_USUAL_REFUSALS, *site.refusals}):
            refusals.add_metric([status], site.refusals.get(status, 0))
        yield refusals
        yield GaugeMetricFamily("uno_streams", "Open streams and long polls.", site.streams)
        yield GaugeMetricFamily(
            "uno_save_backlog", "Changes to tables that wait to be committed.", site.backlog
        )
