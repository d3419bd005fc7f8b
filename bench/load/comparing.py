"""Measure several servers in one run, and put a figure beside its target."""

from statistics import median

from bench.load.rig import Sample

ROUNDS = 5
SECONDS = 4
WARM_UP_SECONDS = 8
"""Long enough for every table to end a round, and so for every template to be compiled."""


class Turns(Sample):
    """The median of each figure over a server's turns."""

    def __init__(self, samples):
        super().__init__(*map(median, zip(*(vars(it).values() for it in samples), strict=True)))
        self.samples = samples

    def spread(self, figure="cpu_ms", digits=2):
        values = [getattr(it, figure) for it in self.samples]
        middle, least, most = (f"{it(values):,.{digits}f}" for it in (median, min, max))
        return f"{middle} ms ({least} to {most})"


async def alternate(rigs, load, rounds=ROUNDS):
    """Take turns, since the machine's speed drifts."""
    samples = {name: [] for name in rigs}
    for running in rigs.values():
        await running.saturate(WARM_UP_SECONDS)
    for _ in range(rounds):
        for name, running in rigs.items():
            samples[name].append(await load(running))
    return {name: Turns(it) for name, it in samples.items()}


def at_most(value, most, unit):
    return f"{value:,.2f}{unit}", f"at most {most:,.2f}{unit}", value <= most
