"""The files that describe settings to people and hosts agree with the settings themselves."""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from packaging.requirements import Requirement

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


def test_the_image_declares_no_volume_which_railway_would_refuse():
    assert not re.search(r"(?im)^\s*VOLUME", (ROOT / "deploy" / "Dockerfile").read_text())


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize(
    ("system", "machine", "platform"),
    [
        ("linux", "x86_64", r"manylinux\w+x86_64"),
        ("linux", "aarch64", r"manylinux\w+aarch64"),
        ("win32", "AMD64", "win_amd64"),
        ("darwin", "arm64", r"macosx\w+(arm64|universal2)"),
        ("darwin", "x86_64", r"macosx\w+(x86_64|universal2)"),
    ],
)
def test_installing_needs_no_compiler(python, system, machine, platform):
    locked = {(it["name"], it["version"]): it.get("wheels", []) for it in locked_packages()}
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    where["python_full_version"] = f"{python}.9"
    ours = "cp" + python.replace(".", "")
    older = "|".join(f"cp3{it}" for it in range(int(python[2:]) + 1))
    fits = re.compile(rf"-none-any\.whl|-({ours}-{ours}|({older})-abi3)-.*{platform}")
    lacking = set()
    for line in (ROOT / "deploy" / "requirements.txt").read_text().splitlines():
        needed = Requirement(line)
        wheels = locked[needed.name, str(needed.specifier).removeprefix("==")]
        wanted = needed.marker is None or needed.marker.evaluate(where)
        if wanted and not any(fits.search(it["url"]) for it in wheels):
            lacking.add(needed.name)
    # These publish wheels only for Linux. Elsewhere they install as plain Python.
    assert lacking <= {"rcssmin", "rjsmin"}


@cache
def locked_packages():
    return tomllib.loads((ROOT / "uv.lock").read_text())["package"]
