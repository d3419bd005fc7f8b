"""The entry for panels such as Pterodactyl, which install requirements.txt and run one file."""

import sys
from pathlib import Path

DEFAULTS = {"host": "0.0.0.0", "port": 25604}
# The generic Python egg shows a server as starting until it prints its placeholder text.
READY_LINE = 'Telling the panel that it has started: "change this part"'


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("UNO needs Python 3.11 or later. Choose a newer image in the panel.")
    # The game itself is not installed, only what it needs.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from uno.server.run import run
    from uno.server.startup import StartupError
    from uno.settings import SettingsError, load_settings

    try:
        settings = load_settings()
        unset = {name: it for name, it in DEFAULTS.items() if name not in settings.model_fields_set}
        run(settings.model_copy(update=unset), ready_line=READY_LINE)
    except (SettingsError, StartupError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
