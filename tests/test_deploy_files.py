"""The files that describe settings to people and hosts agree with the settings themselves."""

import json
import re
from pathlib import Path

from uno.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
NAMES = {name.upper() for name in Settings.model_fields}


def test_the_example_shows_every_setting_with_its_default(tmp_path, monkeypatch):
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    lines = re.findall(r"^#(([A-Z_]+)=.*)$", (ROOT / ".env.example").read_text(), re.MULTILINE)
    (tmp_path / ".env").write_text("\n".join(line for line, _ in lines))
    assert {name for _, name in lines} == NAMES
    shown, defaults = Settings(_env_file=tmp_path / ".env"), Settings(_env_file=None)
    assert shown.model_dump() == defaults.model_dump()


def test_the_app_manifest_sets_only_settings_that_exist():
    assert set(json.loads((ROOT / "app.json").read_text())["env"]) <= NAMES
