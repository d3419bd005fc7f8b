from quart import Blueprint

blueprint = Blueprint("daily", __name__)
