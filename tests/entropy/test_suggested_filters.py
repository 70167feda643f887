import pytest

from tests.helpers import build, select, write

# A column, the values that it cycles through, and the filter that its fix offers.
CASES = [
    ("status", "open,paid,cancelled", "\"status <> 'cancelled'\""),
    ("status", "open,paid,cancelled,void", "\"status NOT IN ('cancelled', 'void')\""),
    ("status", "open,,cancelled", "\"status IS DISTINCT FROM 'cancelled'\""),
    ("is_deleted", "false,false,true", '"is_deleted <> TRUE"'),
    ("deleted_at", ",,2024-03-05", '"deleted_at IS NULL"'),
    ("Job Status", "open,paid,void", "'\"Job Status\" <> ''void'''"),
    ("group", "north,south,cancelled", "'\"group\" <> ''cancelled'''"),
]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    files = {
        f"data/t{at}.csv": f"id,{column}\n" + "".join(f"{n},{cell}\n" for n, cell in enumerate(cells.split(",") * 4))
        for at, (column, cells, _) in enumerate(CASES)
    }
    root = write(tmp_path_factory.mktemp("filters"), files)
    build(root, "column_entropy")
    return root


@pytest.mark.parametrize(("at", "written"), [(at, case[2]) for at, case in enumerate(CASES)])
def test_a_suggested_filter_reads_as_a_person_would_write_it(root, at, written):
    sql = "SELECT fix FROM meta.column_entropy WHERE table_name = ? AND dimension = 'computational.filters'"
    assert select(root, sql, f"t{at}") == [(f"Add the rule {{table: t{at}, default_filter: {written}}}.",)]
