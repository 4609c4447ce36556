"""Long work says where it is. Only the command line listens."""

import logging

log = logging.getLogger("dtviz.progress")


def report_progress(message: str) -> None:
    log.info(message)
