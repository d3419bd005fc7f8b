"""Record what the checked-out commit promises. Run it once, when that commit is released."""

import hashlib
import json
import subprocess

from tests.storage.test_formats import FOLDER
from tests.support import surface
from tests.support.shape import shape
from uno.asgi import app
from uno.storage.formats import FORMAT


def main():
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    record = {
        "format": FORMAT,
        "fixture": hashlib.sha256((FOLDER / f"{FORMAT}.db").read_bytes()).hexdigest(),
        "settings": surface.settings(),
        "commands": surface.commands(),
        "routes": surface.routes(app),
        "python": surface.python_names(),
        "shape": shape(),
    }
    path = surface.RELEASES / f"{commit}.json"
    path.write_text(json.dumps(record, indent=1) + "\n")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
