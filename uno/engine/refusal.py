"""The ways to say no, each carrying a reason fit to show a player."""


def N_(message: str) -> str:  # noqa: N802
    """Mark text for gettext. It is translated where it is shown, in its reader's language."""
    return message


class RefusedError(Exception):
    """Nothing was changed. `message` is untranslated, with a `%(name)s` for each of `values`."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values


class InvalidError(RefusedError):
    """The request is incomplete or makes no sense."""


class NotNowError(RefusedError):
    """The request makes sense, but not as things stand."""


class NotAllowedError(RefusedError):
    """The request is not this person's to make."""


class NotFoundError(RefusedError):
    """The request names something that is not there."""
