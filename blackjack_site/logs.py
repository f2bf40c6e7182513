import logging
import re

_SECRETS = re.compile(
    r"(?<=/[tc]/)[^/\s]+|(?<=/carry/)[^/\s]+|(?<=/round/)[^/\s]+"  # links that let the holder in
    r"|(?<=/owner/)[^/\s]+"
    r"|\b[0-9a-f]{64}\b"  # seeds and keys
    r"|(?<=Failing row contains ).*",  # PostgreSQL quotes the whole row
    re.IGNORECASE,  # a link works in capitals too
)


class Redacting(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security"):  # a visitor's bad request, and not our fault
            record.exc_info = record.exc_text = None
        return _SECRETS.sub("[hidden]", super().format(record))
