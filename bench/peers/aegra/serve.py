"""Serve aegra on the loopback port in the argument, and the database in DATABASE_URL."""

import asyncio
import logging
import os
import sys

import structlog
import uvicorn

# Each worker may open 50 connections to Postgres.
MOST_WORKERS = 4

# aegra logs before it has read its own log level. Each worker runs this line too.
structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))


async def prepare_database() -> None:
    """Create the tables and the graph's assistant."""
    # aegra reads its settings as it is imported, so main sets them first.
    from aegra_api.core.database import db_manager
    from aegra_api.core.migrations import run_migrations_async
    from aegra_api.services.langgraph_service import get_langgraph_service

    logging.disable(logging.INFO)
    await run_migrations_async()
    await db_manager.initialize()
    await get_langgraph_service().initialize()
    await db_manager.close()


def main() -> None:
    port = sys.argv[1]
    os.environ.update(
        HOST="127.0.0.1",
        PORT=port,
        ENV_MODE="PRODUCTION",
        LOG_LEVEL="ERROR",
        AEGRA_CHECKPOINT_DURABILITY="sync",
        RUN_MIGRATIONS_ON_STARTUP="false",
        OTEL_SDK_DISABLED="true",
    )
    # Workers that start together would each do this, and one would fail.
    asyncio.run(prepare_database())
    uvicorn.run(
        "aegra_api.main:app",
        host="127.0.0.1",
        port=int(port),
        workers=min(os.cpu_count() or 1, MOST_WORKERS),
        log_level="error",
        access_log=False,
    )


if __name__ == "__main__":
    main()
