from quart import Blueprint

blueprint = Blueprint("privacy", __name__)
