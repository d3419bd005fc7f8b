"""Settings, read from the environment or a `.env` file."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AliasChoices,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from uno.hosts import current_host, usual_proxies
from uno.storage.address import database_url
from uno.storage.libpq import read_options

_ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?/*"
)
_WITH_A_PATH = re.compile(r"(?P<origin>\w+://[^/]+)(?P<path>(?:/[\w~-][\w.~-]*)*)/*", re.ASCII)


class SettingsError(Exception):
    """One line that names the variable at fault."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        allow_inf_nan=False,
    )

    host: str = "127.0.0.1"
    port: int = Field(5000, ge=0, le=65535)
    server_port: int | None = Field(None, ge=0, le=65535)
    database_url: str = "sqlite:///instance/uno.db"
    secret_key: str | None = None
    secure_cookies: bool | None = None
    public_url: str | None = None
    trusted_origins: Annotated[tuple[str, ...], NoDecode] = Field(
        (), validation_alias=AliasChoices("trusted_origins", "socket_cors_origins")
    )
    trusted_proxies: int = Field(0, ge=0, le=10)
    signups_per_hour: int = Field(5, ge=0)
    bot_delay_seconds: float = Field(1, ge=0, le=3600)
    rate_limits: bool = True
    web_concurrency: int = Field(1, ge=1, le=64)
    log_format: Literal["text", "json"] = "text"
    contact: str | None = None
    metrics_token: str | None = None
    _address_header: str | None = None

    @property
    def address_header(self) -> str | None:
        """The host's own header for a player's address, unless `TRUSTED_PROXIES` was set."""
        return self._address_header

    @property
    def public_path(self) -> str:
        """What `PUBLIC_URL` ends in, such as `/uno`. Empty when the site has its host to itself."""
        return urlsplit(self.public_url or "").path

    @field_validator("*", mode="before")
    @classmethod
    def _trim(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if not value.strip():
            # A blank HOST would otherwise listen on every interface.
            raise PydanticUseDefault
        return value.strip()

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, value: str) -> str:
        if database_url(value).get_backend_name() == "postgresql":
            read_options(value)
        return value

    @field_validator("log_format", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _public_address(cls, value: str | None) -> str | None:
        if not value:
            return None
        found = _WITH_A_PATH.fullmatch(value)
        if not found:
            raise ValueError("should look like https://uno.example.org or https://example.org/uno")
        return _origin(found["origin"]) + found["path"]

    @field_validator("trusted_origins", mode="before")
    @classmethod
    def _origins(cls, value: Any) -> tuple[str, ...]:
        parts = value.replace(",", " ").split() if isinstance(value, str) else value
        return tuple(map(_origin, parts))

    @model_validator(mode="wrap")
    @classmethod
    def _suit_the_host(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        self = validate(given)
        if isinstance(given, dict) and not str(given.get("trusted_proxies", "")).strip():
            self.trusted_proxies = usual_proxies()
            self._address_header = host.address_header if (host := current_host()) else None
        return self

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        if self.secure_cookies is None:
            self.secure_cookies = (self.public_url or "").startswith("https:")
        if self.server_port is not None:
            self.port = self.server_port
        return self


def load_settings() -> Settings:
    try:
        return Settings()  # type: ignore[call-arg]
    except ValidationError as error:
        # The value is left out of the message, since it may hold a password.
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        name = str(first["loc"][0]).upper()
        if name == "TRUSTED_ORIGINS":
            name += " or SOCKET_CORS_ORIGINS"
        raise SettingsError(f"{name}: {reason}") from None
    except UnicodeDecodeError:
        raise SettingsError(".env: save this file as UTF-8") from None


def _origin(address: str) -> str:
    found = _ORIGIN.fullmatch(address.strip().lower())
    if not found or int(found["port"] or 0) > 65535:
        raise ValueError("should be a scheme and a host, like https://uno.example.org")
    usual = found["port"] in (None, {"http": "80", "https": "443"}[found["scheme"]])
    return f"{found['scheme']}://{found['host']}" + ("" if usual else f":{found['port']}")
