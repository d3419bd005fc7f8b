from quart import Blueprint

blueprint = Blueprint("metrics", __name__)
