"""Save this release's interface, and a small database with a round in play:

BLACKJACK_DATA_DIR=$(mktemp -d) python manage.py shell -c "import tests.reliability.releases.make"
"""

import gzip
import json
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tables.services import chat, grading

from ...cast import all_bet, gather, play_round
from .interface import interface

call_command("migrate", verbosity=0)
settings.PACE = 0
ann, bob = gather(["Ann", "李小龍"], rules={"decks": 1, "insurance": False}, clock_seconds=None)
while ann.table.shoe.number < 3:
    play_round(ann, bob, seed="a" * 32, commitment=ann.table.seal.commitment)
bob.call(chat.say, text="Good night")
bob.leave()
grading.grade_some()
while not ann.seat.moves:
    all_bet(ann)

name = Path(__file__).with_name(version("blackjack-site"))
copy = settings.DATA_DIR / "copy.sqlite3"
connection.cursor().execute("VACUUM INTO %s", [str(copy)])
Path(f"{name}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
ann.move("stand")
facts = {"table": f"/t/{ann.token}/", "key": ann.key, "rounds": ann.table.round_number}
Path(f"{name}.json").write_text(json.dumps(facts | {"result": ann.seat.results[0]}) + "\n")
Path(f"{name}.interface.json").write_text(json.dumps(interface(), indent=0) + "\n")
