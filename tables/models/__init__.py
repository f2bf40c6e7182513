from .challenges import Challenge
from .claims import Claim
from .clubs import Club, Placing, Result, SamePerson
from .grades import Mistake, Report
from .ledger import Account, Transfer
from .players import Device, Handover, OwnersLink, Player
from .practice import Progress
from .receipts import Receipt
from .rounds import Mover, Play, Round, Shoe
from .seats import Bankroll, Carryover, Seat, Sitting
from .site import Preset, SiteLimits, Usage
from .tables import Level, Message, Table
from .watchers import Watcher

__all__ = [
    "Account",
    "Bankroll",
    "Carryover",
    "Challenge",
    "Claim",
    "Club",
    "Device",
    "Handover",
    "Level",
    "Message",
    "Mistake",
    "Mover",
    "OwnersLink",
    "Placing",
    "Play",
    "Player",
    "Preset",
    "Progress",
    "Receipt",
    "Report",
    "Result",
    "Round",
    "SamePerson",
    "Seat",
    "Shoe",
    "SiteLimits",
    "Sitting",
    "Table",
    "Transfer",
    "Usage",
    "Watcher",
]
