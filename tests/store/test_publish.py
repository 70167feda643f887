import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from addm_pipeline.store.layout import Layout, NewerFormatError
from addm_pipeline.store.publish import current_generation
from addm_pipeline.store.sweep import sweep
from tests.helpers import addm, build, select, write


def load(root, *amounts):
    write(root, {"data/sales.csv": "id,amount\n" + "".join(f"{n},{amount}\n" for n, amount in enumerate(amounts))})
    return build(root, "source_tables")


def total(root):
    return select(root, "SELECT sum(amount) FROM sales")[0][0]


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "it's a [1] project=x"
    load(root, 1, 2)
    return root


def test_nothing_is_published_when_nothing_changed(root):
    assert build(root, "source_tables").number == 1
    assert load(root, 1, 3).number == 2


def test_an_open_reader_keeps_its_generation(root):
    with duckdb.connect((root / "warehouse/warehouse.duckdb").resolve(), read_only=True) as reader:
        load(root, 10, 20)
        sweep(Layout(root), grace_seconds=3600)
        assert reader.execute("SELECT sum(amount) FROM sales").fetchall() == [(3,)]
    assert total(root) == 30


def test_a_plain_client_reads_from_any_folder(root):
    code = "import duckdb, sys; print(duckdb.connect(sys.argv[1], read_only=True).sql('FROM sales').fetchall())"
    command = [sys.executable, "-c", code, root / "warehouse/warehouse.duckdb"]
    assert subprocess.check_output(command, cwd="/", text=True).strip() == "[(0, 1), (1, 2)]"


def test_a_copy_stands_in_where_links_are_refused(root, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "symlink_to", refuse)
    load(root, 5)
    assert not (root / "warehouse/warehouse.duckdb").is_symlink()
    assert total(root) == 5


def test_the_sweep_keeps_the_disk_level(root):
    layout, counts = Layout(root), []
    write(root, {"warehouse/objects/.scratch-left/half.parquet": "x", "warehouse/runs/killed/source_tables.json": "{"})
    for amount in (10, 20, 30):
        load(root, amount)
        sweep(layout, grace_seconds=0)
        counts.append(len(list(layout.warehouse.rglob("*"))))
    assert counts[0] == counts[-1]
    assert [path.name for path in layout.generations.iterdir()] == ["4"]
    assert not [*layout.runs.iterdir(), *layout.objects.glob(".*")]
    assert total(root) == 30


@pytest.mark.parametrize("keep_links", [True, False], ids=["moved", "restored"])
def test_a_project_works_in_another_place(root, tmp_path, keep_links):
    moved = shutil.copytree(root, tmp_path / "elsewhere", symlinks=keep_links)
    shutil.rmtree(root)
    assert current_generation(Layout(moved)).records("SELECT sum(amount) AS total FROM sales") == [{"total": 3}]
    assert total(moved) == 3


@pytest.mark.parametrize(
    "pattern",
    ["current.json", "generations/1/*.duckdb", "generations/1/private/*", "generations/1/*.json", "objects/*.parquet"],
)
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("junk")], ids=["lost", "overwritten"])
def test_damage_is_mended_by_the_next_refresh(root, pattern, damage):
    for path in (root / "warehouse").glob(pattern):
        damage(path)
    generation = build(root, "source_tables")
    assert generation.records("SELECT status FROM meta.sources") == [{"status": "loaded"}]
    assert generation.manifest("source_tables").entries
    assert total(root) == 3


def test_a_newer_warehouse_is_refused_by_name(root):
    write(root, {"warehouse/current.json": json.dumps({"format": 2})})
    with pytest.raises(NewerFormatError, match=r"current\.json has format 2"):
        load(root, 7)
    assert addm(root, "refresh", "--json").json["error"]["code"] == "newer_format"
    assert total(root) == 3


def test_an_export_needs_nothing_else(root, tmp_path):
    file = tmp_path / "out.duckdb"
    assert addm(root, "export", file).code == 0
    assert "--force" in addm(root, "export", file).err
    shutil.rmtree(root)
    with duckdb.connect(file) as connection:
        assert connection.sql("SELECT sum(amount) FROM sales").fetchall() == [(3,)]
        assert connection.sql("SELECT comment FROM duckdb_tables() WHERE table_name = 'sources'").fetchall()[0][0]
