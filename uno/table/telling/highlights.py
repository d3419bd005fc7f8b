"""The few facts that a round is remembered by, gathered as it is played."""

from collections.abc import Sequence
from dataclasses import replace

from uno.engine.history import Kind, Note
from uno.engine.state import Over, Round
from uno.table.model import Feat, Highlight, Table

_SMALLEST_HIT = 2
_SMALLEST_COMEBACK = 9
_MOST_TOLD = 3
_PENALTIES = (Kind.TOOK, Kind.TURNED_UP)
_FEATS = {Kind.CAUGHT: Feat.CATCH, Kind.CHALLENGE_WON: Feat.BLUFF_CALLED, Kind.SWAPPED: Feat.SWAP}


def gather(table: Table, notes: Sequence[Note]) -> Table:
    """`notes` are of the move that has just been made."""
    assert table.round is not None
    found = {it.feat: it for it in table.highlights}
    for note in notes:
        if note.kind in _PENALTIES and note.amount >= _SMALLEST_HIT:
            hitter, biggest = _hitter(table.round, note), found.get(Feat.HIT)
            if hitter is not None and note.amount > (biggest.amount if biggest else 0):
                found[Feat.HIT] = Highlight(Feat.HIT, hitter, note.seat, note.amount)
        elif note.kind is Kind.KNOCKED_OUT and any(it.kind in _PENALTIES for it in notes):
            if (hitter := _hitter(table.round, note)) is not None:
                found[Feat.KNOCKOUT] = Highlight(Feat.KNOCKOUT, hitter, note.seat)
        elif feat := _FEATS.get(note.kind):
            found[feat] = Highlight(feat, note.seat, note.target)
    peaks = tuple(map(max, table.peaks, map(len, table.round.position.hands)))
    if peaks == table.peaks and tuple(found.values()) == table.highlights:
        return table
    return replace(table, highlights=tuple(found.values()), peaks=peaks)


def best(table: Table, state: Round) -> tuple[Highlight, ...]:
    """Of a round that has been won."""
    if not isinstance(state.phase, Over):
        return ()
    winner, found = state.phase.winner, list(table.highlights)
    hands = state.position.hands
    went_out = not hands[winner]  # The last player left wins without a last turn.
    if went_out and table.peaks[winner] >= _SMALLEST_COMEBACK:
        found.append(Highlight(Feat.COMEBACK, winner, amount=table.peaks[winner]))
    if close := [it for it in state.rivals_of(winner) if len(hands[it]) == 1]:
        found.append(Highlight(Feat.ONE_SHORT, close[0]))
    if went_out:
        found.append(Highlight(Feat.LENGTH, winner, amount=table.turns_had[winner] + 1))
    return tuple(sorted(found, key=lambda it: list(Feat).index(it.feat))[:_MOST_TOLD])


def _hitter(state: Round, drawn: Note) -> int | None:
    """Who played the card that cost these. Nobody, if they were for a catch or a challenge."""
    for note in reversed([it for it in state.recent if it.number < drawn.number]):
        if note.kind is Kind.PLAYED:
            return note.seat
        caught = note.kind is Kind.CAUGHT and note.target == drawn.seat
        if caught or note.kind in (Kind.CHALLENGE_WON, Kind.CHALLENGE_LOST):
            break
    return None
