import json

from django.core.management import CommandError

from tables.engine.errors import EngineError
from tables.engine.rules import Rules

RULES_HELP = """rules that differ from the defaults, such as '{"decks": 2}'"""


def rules_from(text: str) -> Rules:
    try:
        return Rules.from_json(json.loads(text))
    except EngineError as error:
        raise CommandError(f"--rules: {error}") from None
    except (ValueError, RecursionError):
        raise CommandError(f"--rules is not valid JSON. Give {RULES_HELP}.") from None
