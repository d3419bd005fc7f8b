from quart import Blueprint

blueprint = Blueprint("ratings", __name__)
