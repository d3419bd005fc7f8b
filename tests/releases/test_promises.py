"""What each release offered to programs is still there. The records are beside this file."""

import pytest

from tests.support import surface

pytestmark = pytest.mark.parametrize("release", surface.releases().values(), ids=surface.releases())


def still_callable(then, now):
    """Positional parameters keep their places, named ones stay, and new ones are optional."""
    if then is None or now is None:
        return then is None
    old, new = ([it for it in text.split(", ") if it] for text in (then, now))
    for place, it in enumerate(old):
        where = new if it.startswith(("named ", "**")) else new[place : place + 1]
        if it not in where and f"{it}=" not in where:
            return False
    return all(it in old or it.endswith("=") or it.startswith("*") for it in new)


def test_every_name_imports_and_takes_the_same_arguments(release):
    for name, then in release["python"].items():
        now = surface.parameters(surface.look_up(name))
        assert still_callable(then, now), f"{name} took ({then}), and now takes ({now})"


def test_every_command_has_its_arguments_and_flags(release):
    for name, options in release["commands"].items():
        assert set(options) <= set(surface.commands()[name]), name


def test_every_setting_has_its_default(release):
    assert release["settings"].items() <= surface.settings().items()


async def test_every_route_takes_its_methods(release, process):
    assert set(release["routes"]) <= set(surface.routes(process.app))
