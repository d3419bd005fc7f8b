"""The whole server inside the test, on a real database, with a clock that the test moves."""

from dataclasses import dataclass, replace
from random import Random

from argon2 import PasswordHasher

from tests.support.browser import Browser
from tests.support.positions import position
from uno.live.service import Service
from uno.live.uptime import BEAT_SECONDS
from uno.settings import Settings
from uno.storage.database import Database
from uno.storage.migrate import migrate, stored_secret
from uno.storage.saving import Change, Saver
from uno.table import clock as round_clock
from uno.table.model import Step
from uno.table.telling import story
from uno.web.app import create_app
from uno.web.security.passwords import Hasher


@dataclass(eq=False)
class FakeAlarm:
    clock: "FakeClock"
    when: float
    callback: object

    def cancel(self):
        if self in self.clock.alarms:
            self.clock.alarms.remove(self)


class FakeClock:
    def __init__(self):
        self.time = 1_800_000_000.0
        self.cpu = 0.0
        self.alarms = []
        self.processes = []

    def now(self):
        return self.time

    def cpu_seconds(self):
        return self.cpu

    def call_at(self, when, callback):
        self.alarms.append(FakeAlarm(self, when, callback))
        return self.alarms[-1]

    async def advance(self, seconds, beat=BEAT_SECONDS):
        """Let time pass with the servers running: alarms ring, and upkeep runs every `beat`.

        Setting `time` instead is what an outage looks like.
        """
        end = self.time + seconds
        while True:
            stop = min(end, self.time + beat)
            while due := [alarm for alarm in self.alarms if alarm.when <= stop]:
                alarm = min(due, key=lambda it: it.when)
                alarm.cancel()
                self.time = max(self.time, alarm.when)
                alarm.callback()
                await self._settle()
            self.time = stop
            for process in self.processes:
                await process.service.upkeep()
            await self._settle()
            if stop == end:
                return

    async def _settle(self):
        for process in self.processes:
            await process.service.tasks.finished()


class Process:
    @classmethod
    async def start(cls, database_url, clock, seed=0, **settings):
        self = cls()
        self.clock = clock
        self.settings = Settings(_env_file=None, database_url=database_url, **settings)
        self.database = Database(database_url)
        await migrate(self.database)
        self.service = Service(self.database, clock, Random(seed), self.settings.bot_delay_seconds)
        self.hasher = Hasher(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
        self.app = create_app(self.settings, self.service, self.hasher)
        self.app.secret_key = await stored_secret(self.database)
        await self.service.upkeep()
        await self.service.tasks.finished()
        clock.processes.append(self)
        return self

    async def stop(self):
        if self in self.clock.processes:
            self.clock.processes.remove(self)
            await self.service.stop()
            await self.database.close()
            self.hasher.close()

    def browser(self, **options):
        return Browser(self.app, **options)

    async def table(self, code):
        return (await self.service.tables.find(code)).table

    async def rewrite(self, code, change):
        """Store a changed table as another process would, and let this one notice."""
        before, now = await self.table(code), self.clock.now()
        after = replace(change(before), version=before.version + 1, updated_at=now)
        await Saver(self.database).save(Change(before, after, Step(now, Random(0))))
        return await self.table(code)

    async def arrange(self, code, hands, **details):
        """Replace the round with one drawn as text."""
        step = Step(self.clock.now(), Random(0), self.settings.bot_delay_seconds)
        return await self.rewrite(code, lambda table: arranged(table, hands, step, **details))


def arranged(table, hands, step, **details):
    state = position(hands, mode=table.options.mode, **details)
    number = table.round.recent[-1].number + 100
    state = replace(state, prompt=number, recent=(state.recent[-1]._replace(number=number),))
    table = replace(table, round=state, clock=None, story=())
    seats = len(table.lineup)
    table = story.brought_up_to_date(replace(table, acted_at=(0,) * seats, peaks=(0,) * seats))
    return replace(table, clock=round_clock.clock_for(table, step))
