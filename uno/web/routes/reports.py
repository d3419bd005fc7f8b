from quart import Blueprint

blueprint = Blueprint("reports", __name__)
