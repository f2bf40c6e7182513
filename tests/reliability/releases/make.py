"""Save this release's interface:

BLACKJACK_DATA_DIR=$(mktemp -d) python manage.py shell -c "import tests.reliability.releases.make"
"""

import json
from importlib.metadata import version
from pathlib import Path

from .interface import interface

path = Path(__file__).with_name(f"{version('blackjack-site')}.interface.json")
path.write_text(json.dumps(interface(), indent=0) + "\n")
