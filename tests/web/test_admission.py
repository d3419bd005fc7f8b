"""A crowd is let in a few at a time, in order, and not while look-ups are piling up."""

import asyncio
from functools import partial

from uno.web.admission import AT_ONCE, Admission


async def test_a_crowd_comes_in_by_turns_and_in_order():
    admission, started, done = Admission(lambda: False), [], asyncio.Event()
    for number in range(3 * AT_ONCE):
        admission.queue(partial(started.append, number))
    admission.queue(done.set)
    await asyncio.sleep(0)
    assert len(started) == AT_ONCE
    await asyncio.wait_for(done.wait(), 30)
    assert started == list(range(3 * AT_ONCE))


async def test_nobody_comes_in_until_the_backlog_has_cleared():
    answers, done = [True, True, False], asyncio.Event()
    Admission(lambda: answers.pop(0)).queue(done.set)
    await asyncio.wait_for(done.wait(), 30)
    assert answers == []


async def test_waiting_look_ups_are_a_backlog_until_they_are_answered(process):
    service = process.service
    asking = asyncio.gather(*(service.sessions.look_up(str(it)) for it in range(500)))
    assert not service.backlogged()
    await asyncio.sleep(0)
    assert service.backlogged()
    await asking
    assert not service.backlogged()
