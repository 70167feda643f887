import gc
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

gc.set_threshold(100_000)  # as the command does

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The developer's own keys and Dagster home must not reach the tests.
for name in [name for name in os.environ if name.startswith(("OPENAI_", "CONTEXT_DECISION_", "DAGSTER_HOME"))]:
    del os.environ[name]
# Nor may an ordinary test reach the model hub.
os.environ["CONTEXT_DECISION_LOCAL_EMBEDDINGS"] = "none"


def pytest_addoption(parser):
    parser.addoption(
        "--renew-docs", action="store_true", help="Write the examples' output and exit codes into the docs"
    )


@pytest.fixture(autouse=True)
def faults_in_addm():
    """The gate logs a bug of its own and goes on. In a test, that is a failure."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    loggers = [logging.getLogger(f"addm_pipeline.{package}") for package in ("gate", "lint")]
    for logger in loggers:
        logger.addHandler(handler)
    yield records
    for logger in loggers:
        logger.removeHandler(handler)
    assert not records, logging.Formatter().format(records[0])


@pytest.fixture(scope="session", params=["postgres", "trino"])
def engine(request):
    """The dialect and the URL of each scratch server."""
    from tests.servers import server

    with server(request.param) as url:
        yield request.param, url
