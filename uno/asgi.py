"""`uno.asgi:app`, for any ASGI server. docs/deploy.md has the flags to run it with."""

from uno.logs import configure_logs
from uno.server.startup import prepare_database
from uno.settings import load_settings
from uno.web.app import create_app, create_service
from uno.web.security.passwords import Hasher

_settings = load_settings()
configure_logs(_settings.log_format)
app = create_app(_settings, create_service(_settings), Hasher())


@app.before_serving
async def _prepare() -> None:
    app.secret_key = await prepare_database(_settings)
