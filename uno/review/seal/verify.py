"""Check a downloaded record, and say in plain words what was found."""

from collections import deque
from pathlib import Path

from uno.engine import events as ev
from uno.review.seal import record_file
from uno.review.seal.record import CheckFailedError, RoundRecord, check


class NotVerifiedError(Exception):
    """The message is for whoever ran `uno verify`."""


def verify(file: Path) -> str:
    """What was checked. It leaves out the players' names, since the seal does not cover them."""
    record = _open(file)
    if record.seed is None and record.seal is None:
        raise NotVerifiedError(
            "This round has no seal, so its shuffle cannot be checked. "
            "Rounds have none if they were dealt before shuffles were sealed."
        )
    try:
        deque(check(record), maxlen=0)
    except CheckFailedError as error:
        raise NotVerifiedError(f"This record does not check out. {error}") from None
    drawn = sum(len(it.cards) for it in record.events if isinstance(it, ev.Drew))
    shuffles = sum(isinstance(it, ev.Reshuffled | ev.Left) for it in record.events)
    return (
        "The shuffle checks out.\n"
        "  The seed fits the seal.\n"
        f"  The seed gives this deal: all {len(record.names)} hands, the starter and the pile.\n"
        f"  It gives every card drawn ({drawn:,}) and every later shuffle ({shuffles:,}).\n"
        f"  All {len(record.events):,} events follow the rules, to the end of the round.\n"
        "\n"
        f"Seal: {record.seal}\n"
        "If the table showed you this seal at the deal, the order of the cards was fixed by then."
    )


def _open(file: Path) -> RoundRecord:
    try:
        if file.is_dir():
            raise NotVerifiedError(f"{file} is a folder. Name the record itself, a .json file.")
        with file.open("rb") as opened:
            return record_file.read(opened.read(record_file.LARGEST_BYTES + 1))
    except OSError as error:
        raise NotVerifiedError(f"Cannot read {file}: {error.strerror}.") from None
    except record_file.NotARecordError as error:
        raise NotVerifiedError(
            f"{file} is not a round's record, or is a damaged one. {error}\n"
            'To get a record, open the replay of a round and choose "Download the record".'
        ) from None
