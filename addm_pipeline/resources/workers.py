"""Celery workers, with Redis as the broker."""

import os
from typing import Any

import dagster as dg

from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.execution import ExecutionSettings

MOST_PINGS = 20


class WorkerSetupError(AddmError):
    code = "worker_setup"


def executor(settings: ExecutionSettings) -> dg.ExecutorDefinition:
    if settings.executor == "in_process":
        return dg.in_process_executor
    _require_celery()
    from dagster_celery import celery_executor

    # Given by name, the URL and its password stay out of the run's config.
    url = {"env": settings.broker_env}
    configured: dg.ExecutorDefinition = celery_executor.configured(
        {"broker": url, "backend": url, "config_source": _options(settings)}, name="celery"
    )
    return configured


def worker_app(settings: ExecutionSettings) -> Any:
    _require_celery()
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_task

    if not (url := os.environ.get(settings.broker_env)):
        raise WorkerSetupError(f"Set {settings.broker_env} to the URL of the Redis server that the workers share.")
    app = make_app({"broker": url, "backend": url, "config_source": _options(settings)})
    create_task(app)
    return app


def require_workers(settings: ExecutionSettings) -> None:
    """Fail at once, where a run would otherwise wait for ever."""
    app = worker_app(settings)
    from kombu.exceptions import OperationalError

    try:
        with app:
            # A worker that is still starting misses a ping.
            answers = any(app.control.ping(timeout=1, limit=1) for _ in range(MOST_PINGS))
    except OperationalError:
        raise WorkerSetupError(f"The broker in {settings.broker_env} cannot be reached. Is Redis running?") from None
    if not answers:
        raise WorkerSetupError("No worker answered. Start one with `addm worker`.")


def _options(settings: ExecutionSettings) -> dict[str, Any]:
    """A step is acknowledged when it ends, so one whose host died is handed to another worker after the time-out."""
    return {
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "task_default_queue": "dagster",
        "broker_transport_options": {"visibility_timeout": settings.worker_timeout_seconds, "max_retries": 2},
    }


def _require_celery() -> None:
    try:
        import dagster_celery  # noqa: F401
    except ImportError:
        raise WorkerSetupError("The Celery executor needs the `celery` extra of addm-pipeline.") from None
