"""What someone at a `Night` has on their screen, drawn with no server."""

from tests.support.browser import Reply
from uno.web.render.frames import FrameDiffer
from uno.web.render.jinja import renderer_for


def screen(night, player, language="en"):
    differ = FrameDiffer(renderer_for(language), "")
    return Reply(200, {}, differ.frame(night.table, night[player], night.now)).soup


def words(element):
    return " ".join(element.get_text().split())


def texts(soup, selector):
    return [words(it) for it in soup.select(selector)]


def story(night, player):
    return texts(screen(night, player), "#story li")


def hits(night, player):
    """The lines of the story that are marked as done to this player."""
    return texts(screen(night, player), "#story .hit")
