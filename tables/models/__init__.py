from .grades import Mistake, Report
from .ledger import Account, Transfer
from .players import Device, Handover, Player
from .receipts import Receipt
from .rounds import Mover, Play, Round, Shoe
from .seats import Bankroll, Carryover, Seat, Sitting
from .site import Preset, SiteLimits, Usage
from .tables import Level, Message, Table

__all__ = [
    "Account",
    "Bankroll",
    "Carryover",
    "Device",
    "Handover",
    "Level",
    "Message",
    "Mistake",
    "Mover",
    "Play",
    "Player",
    "Preset",
    "Receipt",
    "Report",
    "Round",
    "Seat",
    "Shoe",
    "SiteLimits",
    "Sitting",
    "Table",
    "Transfer",
    "Usage",
]
