from .claims import Claim
from .clubs import Club, Membership, SamePerson
from .contests import Attendee, Contest, Entrant, Tournament
from .grades import Mistake, Report, Review
from .ledger import Account, Transfer
from .players import Device, Handover, OwnersLink, Player, Username
from .practice import Progress
from .profile import SiteProfile
from .receipts import Receipt
from .rounds import Mover, Play, Round, Shoe
from .seats import Bankroll, BotLevel, Coaching, Seat, Sitting
from .setup import Level, Setup
from .site import Preset, SiteLimits, Usage
from .tables import Message, Table
from .watchers import Watcher

__all__ = [
    "Account",
    "Attendee",
    "Bankroll",
    "BotLevel",
    "Claim",
    "Club",
    "Coaching",
    "Contest",
    "Device",
    "Entrant",
    "Handover",
    "Level",
    "Membership",
    "Message",
    "Mistake",
    "Mover",
    "OwnersLink",
    "Play",
    "Player",
    "Preset",
    "Progress",
    "Receipt",
    "Report",
    "Review",
    "Round",
    "SamePerson",
    "Seat",
    "Setup",
    "Shoe",
    "SiteLimits",
    "SiteProfile",
    "Sitting",
    "Table",
    "Tournament",
    "Transfer",
    "Usage",
    "Username",
    "Watcher",
]
