"""Connecting, with no message that quotes the URL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format
from psycopg.types.string import TextLoader

from addm_pipeline.engines.errors import ServerError

Connection = psycopg.Connection[tuple[Any, ...]]

# The URL can set any of these, and libpq's others, such as sslmode and sslrootcert.
DEFAULTS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "application_name": "addm"}
# What to say for the driver's message, which may itself quote the URL.
CAUSES = {
    "authentication failed": "refused the user or the password",
    "no password": "asks for a password",
    "certificate": "has a certificate that could not be verified",
    "does not support SSL": "does not offer TLS",
    "does not exist": "has no such database or user",
    "pg_hba": "does not let this user in from here",
    "too many": "has no connection to spare",
}
TIME_TYPES = ("date", "time", "timetz", "timestamp", "timestamptz", "interval")
RANGE_TYPES = [f"{of}{many}range" for of in ("int4", "int8", "num", "date", "ts", "tstz") for many in ("", "multi")]


def connect(variable: str, url: str, **options: Any) -> Connection:
    try:
        given: dict[str, Any] = DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "utf8"}
        return psycopg.connect(**given, **options)
    except (psycopg.ProgrammingError, UnicodeError):
        raise ServerError(f"{variable} does not hold a URL like postgresql://user@host/database.") from None
    except psycopg.Error as error:
        cause = next((cause for sign, cause in CAUSES.items() if sign in str(error)), "cannot be reached")
        raise ServerError(f"The server {cause}. Check that it is running, and the URL in {variable}.") from None


def keep_values_whole(connection: Connection) -> None:
    """psycopg fails on `infinity`, and makes a month 30 days. Such a value comes as the server's own text."""
    adapters = connection.adapters
    for name in TIME_TYPES:
        usual = adapters.get_loader(adapters.types[name].oid, Format.TEXT)
        assert usual
        adapters.register_loader(name, _or_text(usual))
    for name in ("json", "jsonb", "inet", "cidr", *RANGE_TYPES):
        adapters.register_loader(name, TextLoader)


def _or_text(usual: Callable[[int, AdaptContext | None], Any]) -> type[Loader]:
    class WholeLoader(Loader):
        def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
            super().__init__(oid, context)
            self._usual = usual(oid, context)

        def load(self, data: Buffer) -> object:
            text = bytes(data)
            if b"mon" not in text and b"year" not in text:
                with suppress(psycopg.DataError):
                    return self._usual.load(data)
            return text.decode()

    return WholeLoader
