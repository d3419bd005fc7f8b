"""List what this build offers to programs, in the form that `tests/releases` keeps."""

import ast
import inspect
import json
import pkgutil
import re
from enum import EnumType
from importlib import import_module
from pathlib import Path

from uno.cli import main
from uno.settings import Settings

RELEASES = Path(__file__).resolve().parents[1] / "releases"
_WHOLE_PACKAGES = ("uno.engine", "uno.bots")
_WHOLE_MODULES = ("uno.settings",)
_SINGLE_NAMES = (
    "uno.cli:main",
    "uno.storage.codec:converter",
    "uno.web.server:run",
    "uno.web.server:StartupError",
)


def releases():
    """Each release's record, by its commit."""
    return {it.stem: json.loads(it.read_text()) for it in sorted(RELEASES.glob("*.json"))}


def released_format():
    return max(it["format"] for it in releases().values())


def python_names():
    """`module:name`, with the parameters of each that is a function or a class."""
    modules = list(_WHOLE_MODULES)
    for package in _WHOLE_PACKAGES:
        inside = pkgutil.iter_modules(import_module(package).__path__)
        modules += [f"{package}.{it.name}" for it in inside]
    names = [
        f"{module}:{name}"
        for module in modules
        for name in _defined(ast.parse(inspect.getsource(import_module(module))).body)
    ]
    return {name: parameters(look_up(name)) for name in [*names, *_SINGLE_NAMES]}


def look_up(name):
    """A dataclass's field is no attribute of its class, so its annotation stands for it."""
    owner, _, attribute = name.replace(":", ".").rpartition(".")
    found = pkgutil.resolve_name(owner)
    if inspect.isclass(found) and attribute in inspect.get_annotations(found):
        return getattr(found, attribute, None)
    return getattr(found, attribute)


def parameters(thing):
    """As they are written, without their types. `=` marks one that may be left out."""
    is_record = inspect.isclass(thing) and (
        hasattr(thing, "_fields") or inspect.isfunction(thing.__init__)
    )
    if isinstance(thing, EnumType):  # Its signature is Python's own, and differs by version.
        return None
    if not (inspect.isroutine(thing) or is_record) or inspect.ismethoddescriptor(thing):
        return None
    marks = {"KEYWORD_ONLY": "named ", "VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return ", ".join(
        marks.get(it.kind.name, "") + it.name + ("" if it.default is it.empty else "=")
        for it in inspect.signature(thing).parameters.values()
        if not it.name.startswith("_")
    )


def commands():
    return {
        name: [option for it in command.params for option in it.opts]
        for name, command in [("", main), *main.commands.items()]
    }


def routes(app):
    return sorted(
        f"{method} {re.sub('<.+?>', '*', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    )


def settings():
    defaults = {name: it.default for name, it in Settings.model_fields.items()}
    return json.loads(json.dumps(defaults))


def _defined(statements, prefix=""):
    for it in statements:
        targets = getattr(it, "targets", [getattr(it, "target", it)])
        for target in (each for one in targets for each in getattr(one, "elts", [one])):
            name = getattr(target, "name", getattr(target, "id", "_"))
            if not name.startswith("_"):
                yield prefix + name
                if isinstance(it, ast.ClassDef):
                    yield from _defined(it.body, f"{name}.")
