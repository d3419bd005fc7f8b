"""Bring the catalogues in `uno/locales` up to date with the source. Name a language to add it."""

import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from uno.web.paths import LOCALES, PACKAGE, TEMPLATES

HEADER = "# UNO in {language}. Model-translated: corrections from native speakers are welcome."


def extract():
    """Every string that is marked in the code and the templates."""
    marked = Catalog()
    keywords = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
    options = {"**.html": {"silent": "false"}}
    for folder, method in ((PACKAGE, ("**.py", "python")), (TEMPLATES, ("**.html", "jinja2"))):
        for name, _, message, *_ in extract_from_dir(folder, [method], options, keywords):
            if message and all(message):
                marked.add(message, locations=[(name, None)])
    return marked


def read(language):
    with (LOCALES / f"{language}.po").open("rb") as source:
        return read_po(source)


def write(catalogue):
    # Babel's placeholders for these would name people who do not exist.
    catalogue.version = catalogue.msgid_bugs_address = catalogue.last_translator = ""
    catalogue.language_team, catalogue.revision_date = "", catalogue.creation_date
    with (LOCALES / f"{catalogue.locale}.po").open("wb") as target:
        write_po(target, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main():
    marked = extract()
    known = {path.stem for path in LOCALES.glob("*.po")}
    for language in sorted(known | set(sys.argv[1:])):
        if language in known:
            catalogue = read(language)
        else:
            catalogue = Catalog(language, project="UNO", fuzzy=False)
            catalogue.header_comment = HEADER.format(language=catalogue.locale.english_name)
        catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        missing = [it.id for it in catalogue if it.id and not (it.string and all(it.string))]
        print(f"{language}: {len(missing)} to translate")


if __name__ == "__main__":
    main()
