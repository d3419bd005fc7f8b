from quart import Blueprint

blueprint = Blueprint("reviews", __name__)
