"""Where the templates, static files and catalogues are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries these folders inside the package. A checkout has them beside it.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
LOCALES = PACKAGE / "locales"
