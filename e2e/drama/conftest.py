import pytest

from e2e.support.senses import RECORD
from e2e.support.visitor import PHONE


@pytest.fixture
def sam(visit, still):
    """On a phone that is tall enough for the row of reactions, and being recorded."""
    visitor = visit(PHONE | {"viewport": {"width": 360, "height": 640}}, still.url)
    visitor.page.add_init_script(RECORD)
    return visitor
