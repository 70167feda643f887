import duckdb
import pytest

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.dialects.generating import rows_sql
from tests.helpers import build, write

SHOP = {
    "data/orders.csv": "order_id,buyer,total\n1,Ana,10\n2,ana,25\n3,Bo,40\n",
    "data/items.csv": "item_id,order_id,units\n1,1,3\n2,1,4\n3,2,5\n4,3,1\n5,3,2\n",
}


@pytest.fixture(scope="package")
def copies():
    with duckdb.connect() as connection:
        connection.execute(f"SET TimeZone = 'UTC'; SET threads = 1; CREATE TABLE things AS {rows_sql()}")
        yield connection


@pytest.fixture(scope="package")
def root(tmp_path_factory, copies):
    root = write(tmp_path_factory.mktemp("dialects"), SHOP)
    copies.table("things").write_parquet(str(root / "data/things.parquet"))
    build(root, "column_entropy", "relationships", "declared_rules")
    return root.resolve()


@pytest.fixture(scope="package")
def catalog(root):
    return Catalog(current_generation(Layout(root)), [], {})
