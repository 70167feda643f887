"""TLS, credentials and a lost coordinator, against a stand-in on loopback that speaks Trino's protocol."""

import base64
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.errors import ServerError
from addm_pipeline.engines.servers import open_server

pytestmark = pytest.mark.service

ACCEPTED = ("Bearer moss-anvil", f"Basic {base64.b64encode(b'ann:fig/spindle').decode()}")
COLUMN = {"name": "n", "type": "bigint", "typeSignature": {"rawType": "bigint", "arguments": []}}


class Coordinator(BaseHTTPRequestHandler):
    def do_POST(self):
        sql = self.rfile.read(int(self.headers["Content-Length"])).decode()
        reply = {"id": "q", "infoUri": "", "stats": {}, "columns": [COLUMN], "data": [[1]]}
        if "lost" in sql:
            reply["nextUri"] = f"https://127.0.0.1:{self.server.server_port}/next"
        body = json.dumps(reply).encode()
        self.send_response(200 if self.headers["Authorization"] in ACCEPTED else 401)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        """The connection closes with no reply."""

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def coordinator(tmp_path_factory):
    """Its port, and its certificate."""
    certificate, key = (tmp_path_factory.mktemp("tls") / name for name in ("cert.pem", "key.pem"))
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", certificate, "-keyout", key, *subject]
    subprocess.run(making, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Coordinator) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever).start()
        yield server.server_port, certificate
        server.shutdown()


@pytest.fixture
def connect(coordinator, monkeypatch):
    def open_(user, options):
        port, certificate = coordinator
        monkeypatch.setenv("LAKE_URL", f"trino://{user}@127.0.0.1:{port}/lake?{options.format(certificate)}")
        return open_server("LAKE_URL", Limits())

    return open_


@pytest.mark.parametrize(
    ("user", "options"), [("ann:fig%2Fspindle", "verify={}"), ("ann", "verify={}&access_token=moss-anvil")]
)
def test_a_password_or_a_token_goes_over_tls(connect, user, options):
    assert connect(user, options).fetch("SELECT 1") == [[1]]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("verify={}", "refused the user or the credentials"),
        ("", "certificate that could not be verified"),
        ("tls=false", "sent only over TLS"),
        ("verfy=false", "has an option that is none of"),
    ],
)
def test_a_refusal_names_its_cause_and_no_part_of_the_url(connect, options, told):
    with pytest.raises(ServerError, match=told) as refused:
        connect("ann:wrong-word", options).fetch("SELECT 1")
    assert "wrong-word" not in str(refused.value) and "127.0.0.1" not in str(refused.value)


def test_a_lost_connection_gives_a_clear_error_and_the_next_query_works(connect):
    server = connect("ann", "verify={}&access_token=moss-anvil")

    with pytest.raises(ServerError, match="LAKE_URL was lost"):
        server.fetch("SELECT 'lost'")
    assert server.fetch("SELECT 1") == [[1]]
