"""Settings as operators really write them."""

import os

import pytest

from uno.settings import Settings, SettingsError, load_settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Read the settings in an empty folder, from the given environment alone."""
    monkeypatch.chdir(tmp_path)

    def with_environment(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            return load_settings()

    return with_environment


def test_the_defaults_are_safe_on_a_laptop(load):
    it = load()
    assert (it.host, it.port, it.database_url) == ("127.0.0.1", 5000, "sqlite:///instance/uno.db")
    assert (it.secure_cookies, it.trusted_proxies, it.trusted_origins) == (False, 0, ())
    assert (it.rate_limits, it.signups_per_hour, it.bot_delay_seconds) == (True, 5, 1)


@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_value_is_no_value(load, blank):
    assert load(**{name.upper(): blank for name in Settings.model_fields}) == load()


def test_the_environment_wins_over_a_file_saved_on_windows(load, tmp_path):
    lines = ["PORT=6000", "# a comment", 'export SECRET_KEY="a b"', "HOST = ::1", "OTHER_APP=1"]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert (load().port, load().secret_key, load().host) == (6000, "a b", "::1")
    assert load(PORT=" 7000 ").port == 7000
    (tmp_path / ".env").write_bytes("PORT=6000".encode("utf-16"))
    with pytest.raises(SettingsError, match="UTF-8"):
        load()


def test_words_may_be_in_any_letter_case(load):
    it = load(log_format=" JSON", RATE_LIMITS="OFF", DATABASE_URL="SQLite:///uno.db")
    assert (it.log_format, it.rate_limits) == ("json", False)


def test_the_panels_port_wins(load):
    assert load(PORT="6000", SERVER_PORT="25604").port == 25604


def test_an_https_address_makes_cookies_secure_unless_told_otherwise(load):
    it = load(PUBLIC_URL="HTTPS://Uno.Example.org:443/")
    assert (it.public_url, it.secure_cookies) == ("https://uno.example.org", True)
    assert not load(PUBLIC_URL="https://uno.example.org", SECURE_COOKIES="False").secure_cookies
    it = load(PUBLIC_URL="http://[::1]:8443")
    assert (it.public_url, it.secure_cookies) == ("http://[::1]:8443", False)


@pytest.mark.parametrize("name", ["TRUSTED_ORIGINS", "SOCKET_CORS_ORIGINS"])
def test_origins_are_a_list_under_either_name(load, name):
    origins = load(**{name: "https://A.example/, http://b.example:8000,"}).trusted_origins
    assert origins == ("https://a.example", "http://b.example:8000")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("PORT", "70000"),
        ("SERVER_PORT", "-1"),
        ("DATABASE_URL", "mysql://me:hunter2@db.example/uno"),
        ("DATABASE_URL", "postgres://me:hunter2@db.example:port/uno"),
        ("DATABASE_URL", "sqlite://"),
        ("PUBLIC_URL", "uno.example.org"),
        ("PUBLIC_URL", "https://example.org/uno?x=1"),
        ("PUBLIC_URL", "https://example.org/../uno"),
        ("PUBLIC_URL", "https://me:hunter2@example.org"),
        ("PUBLIC_URL", "https://example.org:hunter2"),
        ("PUBLIC_URL", "https://a.example,https://b.example"),
        ("PUBLIC_URL", "https://uno example.org"),
        ("TRUSTED_ORIGINS", "*"),
        ("TRUSTED_ORIGINS", "https://*.example.org"),
        ("SOCKET_CORS_ORIGINS", "*"),
        ("TRUSTED_PROXIES", "true"),
        ("SECURE_COOKIES", "maybe"),
        ("SIGNUPS_PER_HOUR", "1.5"),
        ("BOT_DELAY_SECONDS", "nan"),
        ("BOT_DELAY_SECONDS", "-1"),
        ("RATE_LIMITS", "some"),
    ],
)
def test_a_bad_value_is_one_line_that_names_its_variable_and_quotes_no_secret(load, name, value):
    with pytest.raises(SettingsError, match=rf"^(\w+ or )?{name}\b.+$") as error:
        load(**{name: value})
    assert "hunter2" not in str(error.value)
