"""A Trino URL: trino://user:password@host:port/catalog/schema?option=value"""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from trino import auth

from addm_pipeline.engines.errors import ServerError

OPTIONS = ("tls", "verify", "access_token", "cert", "key", "auth")
TLS_PORTS = (443, 8443)


@dataclass(frozen=True)
class Address:
    catalog: str
    schema: str | None
    verify: bool | str  # or the file of a certificate authority
    arguments: dict[str, Any] = field(repr=False)  # for the client


def read_address(variable: str, url: str) -> Address:
    """Raises ServerError, which quotes no part of the URL: a mistyped one may have its password anywhere."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or not parts.path.strip("/"):
        raise ServerError(f"{variable} does not hold a URL like trino://user@host:8080/catalog.")
    options = dict(parse_qsl(parts.query))
    if not set(options) <= set(OPTIONS):
        raise ServerError(f"The URL in {variable} has an option that is none of {', '.join(OPTIONS)}.")
    catalog, _, schema = map(unquote, parts.path.strip("/").partition("/"))
    user = unquote(parts.username or "") or None
    authentication = _authentication(variable, user, unquote(parts.password or ""), options)
    has_tls = bool(authentication) or "verify" in options or port in TLS_PORTS
    if "tls" in options:
        has_tls = options["tls"].lower() != "false"
    if authentication and not has_tls:
        raise ServerError(f"The URL in {variable} has credentials, which are sent only over TLS. Remove tls=false.")
    verify = options.get("verify", "true")
    arguments = {
        "host": f"[{host}]" if ":" in host else host,
        "port": port or (443 if has_tls else 8080),
        "http_scheme": "https" if has_tls else "http",
        "user": user or (None if authentication else "addm"),
        "auth": authentication,
    }
    trusted = {"true": True, "false": False}.get(verify.lower(), verify)
    return Address(catalog.lower(), schema.lower() or None, trusted, arguments)


def _authentication(variable: str, user: str | None, password: str, options: dict[str, str]) -> object:
    if password:
        return auth.BasicAuthentication(user or "", password)
    if "access_token" in options:
        return auth.JWTAuthentication(options["access_token"])
    if "cert" in options:
        return auth.CertificateAuthentication(options["cert"], options.get("key", options["cert"]))
    match options.get("auth"):
        case None:
            return None
        case "oauth2":
            return auth.OAuth2Authentication()
        case "kerberos":
            return auth.KerberosAuthentication(service_name="trino")
    raise ServerError(f"In the URL in {variable}, auth is oauth2 or kerberos.")
