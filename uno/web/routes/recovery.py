from quart import Blueprint

blueprint = Blueprint("recovery", __name__)
