"""Settings, read from the environment or a `.env` file."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, Field, ValidationError, field_validator, model_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from uno.storage.address import database_url

_ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?/*"
)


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
        database_url(value)
        return value

    @field_validator("public_url")
    @classmethod
    def _public_origin(cls, value: str | None) -> str | None:
        return value and _origin(value)

    @field_validator("trusted_origins", mode="before")
    @classmethod
    def _origins(cls, value: Any) -> tuple[str, ...]:
        parts = value.replace(",", " ").split() if isinstance(value, str) else value
        return tuple(map(_origin, parts))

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
