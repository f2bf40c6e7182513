from .ledger import Account, Transfer
from .players import Device, Handover, Player
from .rounds import Mover, Play, Round, Shoe
from .seats import Bankroll, Seat, Sitting
from .site import Preset, SiteLimits, Usage
from .tables import Level, Message, Table

__all__ = [
    "Account",
    "Bankroll",
    "Device",
    "Handover",
    "Level",
    "Message",
    "Mover",
    "Play",
    "Player",
    "Preset",
    "Round",
    "Seat",
    "Shoe",
    "SiteLimits",
    "Sitting",
    "Table",
    "Transfer",
    "Usage",
]
