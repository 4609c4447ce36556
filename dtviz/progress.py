"""What a job tells its user on the way: notices, and where long work has got to."""

import logging

notices = logging.getLogger("dtviz")
progress = logging.getLogger("dtviz.progress")


def notify(message: str) -> None:
    """Python prints this on standard error unless logging is set up otherwise."""
    notices.warning(message)


def report_progress(message: str) -> None:
    progress.info(message)
