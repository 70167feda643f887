"""No dependency reports on its use. The UI's part is in test_ui.py."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import duckdb
import pytest

from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.duck import connect
from addm_pipeline.store.layout import Layout
from tests.helpers import write

DOWNLOAD = """
import addm_pipeline
from huggingface_hub import errors, hf_hub_download
try:
    hf_hub_download("maker/model", "tokenizer.json")
except (errors.HfHubHTTPError, errors.EntryNotFoundError):
    pass
"""


class EmptyHub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.add(self.path)
        self.send_error(404)

    do_HEAD = do_POST = do_GET


def test_the_model_hub_is_asked_for_the_file_and_nothing_else(tmp_path):
    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        hub.paths = set()
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        environment = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        subprocess.run([sys.executable, "-c", DOWNLOAD], env=environment, check=True)
        hub.shutdown()
    assert hub.paths == {"/maker/model/resolve/main/tokenizer.json"}


def test_dagsters_is_off_though_its_settings_were_replaced(tmp_path):
    write(tmp_path, {"warehouse/dagster/dagster.yaml": "run_monitoring: {enabled: false}"})
    with open_instance(Layout(tmp_path)) as instance:
        assert not instance.telemetry_enabled


def test_duckdb_fetches_no_extension(tmp_path):
    connection = connect(None, False, autoinstall_extension_repository=str(tmp_path))
    with connection, pytest.raises(duckdb.CatalogException, match="exists in the excel extension"):
        connection.execute("FROM read_xlsx('book.xlsx')")
