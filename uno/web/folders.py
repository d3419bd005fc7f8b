"""Where the templates, static files and catalogues are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries these folders inside the package. A checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

PACKAGE = _PACKAGE
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LOCALES = _PACKAGE / "locales"
