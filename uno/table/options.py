"""Check and change what the host has chosen."""

from dataclasses import replace

from uno.engine.refusal import N_, InvalidError
from uno.table.commands import Configure
from uno.table.model import TURN_SECONDS, Options, Table


def checked(options: Options, *, chosen_code: bool) -> Options:
    if options.turn_seconds not in TURN_SECONDS:
        raise InvalidError(N_("The turn timer can be off, or 15, 30 or 60 seconds."))
    if chosen_code and not options.password_hash:
        raise InvalidError(N_("A code of your own is easy to guess, so it needs a password."))
    return replace(options, private=True) if options.password_hash else options


def configure(table: Table, change: Configure) -> Table:
    old = table.options
    password_hash = old.password_hash if change.password_hash is None else change.password_hash
    options = replace(
        old,
        mode=change.mode or old.mode,
        title=old.title if change.title is None else change.title,
        turn_seconds=old.turn_seconds if change.turn_seconds is None else change.turn_seconds,
        private=old.private if change.private is None else change.private,
        password_hash=password_hash or None,
    )
    table = replace(table, options=checked(options, chosen_code=table.chosen_code))
    if old.private and not table.options.private:
        # What was typed among friends is not for whoever walks in next.
        table = replace(table, chat=tuple(line for line in table.chat if not line.text))
    return table
