"""What it takes to win a match or go through from a heat, said in its last round and its play-offs.
It is all arithmetic, so it needs no hints."""

from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine.money import CHIP, chips
from tables.engine.state import Hand, Outcome
from tables.models.names import isolated
from tables.play.view import SeatState, View
from tables.words.numbers import figure, show

from .prospects import Case, SeatProspects, contenders, most_chips, top_bet, winnings
from .status import who


class ToWin(NamedTuple):
    headline: str = ""  # while betting
    note: str = ""
    warning: str = ""


def to_win(table: View, mine: list[SeatState], seat: SeatState | None) -> ToWin | None:
    playing = contenders(table)
    if len(playing) < 2:
        return _at_the_start(table)
    # On a shared device, "you" is clear only while the prompt names someone.
    me = seat if seat in playing and seat and (len(mine) == 1 or seat.awaited) else None
    if table.in_play:
        warning = _falls_short(table, me) if me else ""
        return ToWin(warning=warning) if warning else ToWin(note=_the_aim(table))
    if not me:
        return ToWin(_the_lead(playing, _places(table)), _the_aim(table))
    best = _richest(_rivals(table, me), _places(table))
    lead = me.view.chips - best[0].view.chips
    values = {"who": who(best), "gap": show(abs(lead))}
    ahead, behind, level = _headlines(table)
    if lead > 0:
        return ToWin(ahead % values, _keeping_the_lead(table, me, lead))
    if lead < 0:
        return ToWin(behind % values, _closing_the_gap(table, me, best[0]))
    return ToWin(level % values, _the_aim(table))


def _headlines(table: View) -> tuple[str, str, str]:
    if table.is_a_heat:
        return (
            _("To go through, stay ahead of %(who)s. You lead by %(gap)s."),
            _("To go through, pass %(who)s. You are %(gap)s behind."),
            _("To go through, get ahead of %(who)s. You are tied."),
        )
    return (
        _("To win, stay ahead of %(who)s. You lead by %(gap)s."),
        _("To win, pass %(who)s. You are %(gap)s behind."),
        _("To win, get ahead of %(who)s. You are tied."),
    )


def _places(table: View) -> int:
    """How many this round is played for."""
    return table.score.match.places if table.score and table.score.match else 1


def _at_the_start(table: View) -> ToWin | None:
    """A match against bots has no gathering, where others are told the aim."""
    score = table.score
    if not (score and score.against_bots and score.round == 1) or table.in_play or table.closed:
        return None
    aim = _("Have the most chips after round %(last)s to win.")
    return ToWin(note=aim % {"last": figure(score.length)})


def half_bet(table: View, seat: SeatState) -> int:
    """In whole chips."""
    return _within_limits(table, seat, seat.view.chips // 2)


def offered_bet(table: View, seat: SeatState) -> int:
    """In whole chips: for the leader, just less than the lead; for the rest, just enough to pass.
    Where that is out of reach or all in, it is half, which leaves enough to double."""
    lead = seat.view.chips - _to_beat(table, (rival.view.chips for rival in _rivals(table, seat)))
    if lead > 0:
        return _within_limits(table, seat, _safe_loss(table, seat) or lead - 1)
    bet = _passing_bet(table, -lead)
    affordable = bet <= top_bet(table, seat) and bet + CHIP <= seat.view.chips
    return bet // CHIP if affordable else half_bet(table, seat)


def _within_limits(table: View, seat: SeatState, amount: int) -> int:
    return max(min(amount, top_bet(table, seat)) // CHIP, table.limits.min_bet)


def _passing_bet(table: View, gap: int) -> int:
    """The least that wins more than the gap."""
    return chips(max(gap // winnings(table.rules, CHIP) + 1, table.limits.min_bet))


def _safe_loss(table: View, seat: SeatState) -> int:
    """The most that it can lose and still be sure of its place, if that is a bet at all."""
    reach = _to_beat(table, (most_chips(table, rival) for rival in _rivals(table, seat)))
    whole = (seat.view.chips - reach - 1) // CHIP
    return chips(whole) if whole >= table.limits.min_bet else 0


def _rivals(table: View, seat: SeatState) -> list[SeatState]:
    return [other for other in contenders(table) if other.id != seat.id]


def _to_beat(table: View, rivals: Iterable[int]) -> int:
    """Where two go through, one rival may finish above me, so it is the second best."""
    return min(nlargest(_places(table), rivals), default=0)


def _richest(seats: list[SeatState], place: int = 1) -> list[SeatState]:
    most = min(nlargest(place, (seat.view.chips for seat in seats)))
    return [seat for seat in seats if seat.view.chips == most]


def _the_aim(table: View) -> str:
    if table.is_a_heat:
        if (places := _places(table)) == 1:
            return _("Whoever ends this round with the most chips goes through.")
        return _("The top %(count)s after this round go through.") % {"count": figure(places)}
    if table.score and table.score.play_off:
        return _("Of those in the play-off, whoever ends with the most chips wins.")
    return _("Whoever ends this round with the most chips wins.")


def _the_lead(playing: list[SeatState], places: int) -> str:
    inside, second = _richest(playing, places), _richest(playing, places + 1)
    if inside == second and places > 1:
        return _("%(who)s are tied for a place in the final.") % {"who": who(inside)}
    if inside == second:
        return _("%(who)s are tied for the lead.") % {"who": who(inside)}
    leader, words = inside[-1], _("%(name)s leads %(who)s by %(gap)s.")
    if places > 1:
        words = _("%(name)s leads %(who)s by %(gap)s for the last place in the final.")
    return words % {
        "name": isolated(leader.view.name),
        "who": who(second),
        "gap": show(leader.view.chips - second[0].view.chips),
    }


def _keeping_the_lead(table: View, me: SeatState, lead: int) -> str:
    if (safe := _safe_loss(table, me)) and table.is_a_heat:
        return _("You go through if you lose %(chips)s or less.") % {"chips": show(safe)}
    if safe:
        return _("No one can catch you if you lose %(chips)s or less.") % {"chips": show(safe)}
    bet = chips(offered_bet(table, me))
    if bet < lead:
        return _("A bet of %(bet)s risks less than your lead.") % {"bet": show(bet)}
    return _("Even the lowest bet risks your lead.")


def _closing_the_gap(table: View, me: SeatState, leader: SeatState) -> str:
    gap, top = leader.view.chips - me.view.chips, top_bet(table, me)
    name = {"name": isolated(leader.view.name)}
    if most_chips(table, me) < leader.view.chips:
        return _("You cannot catch up unless %(name)s loses chips.") % name
    if winnings(table.rules, top, Outcome.NATURAL) < gap:
        return _("Even a blackjack falls short, unless %(name)s loses chips.") % name
    if (bet := _passing_bet(table, gap)) <= top:
        return _("Winning a bet of %(bet)s would cover the gap.") % {"bet": show(bet)}
    return _("Winning your highest bet adds only %(chips)s.") % {
        "chips": show(winnings(table.rules, top))
    }


def _falls_short(table: View, me: SeatState) -> str:
    """Everyone plays against one dealer, so my win can mean that a rival's better hand wins too."""
    mine = SeatProspects(table, me)
    rivals = [(rival, SeatProspects(table, rival)) for rival in _rivals(table, me)]
    still_in = chips(table.limits.min_bet)  # those who end with less share a place

    def sure_to_beat_me(dealers: list[Hand]) -> list[SeatState]:
        """One is enough to name."""
        ahead = [
            rival
            for rival, theirs in rivals
            if all(
                theirs.fewest_chips(dealer) >= max(mine.most_chips(dealer) + 1, still_in)
                for dealer in dealers
            )
        ]
        return _richest(ahead, _places(table))[:1] if len(ahead) >= _places(table) else []

    if mine.stakes_are_final and (ahead := sure_to_beat_me(mine.dealers)):
        return _("You can no longer catch %(who)s.") % {"who": who(ahead)}
    may_win = mine.prospects()[0].case is Case.WIN
    if not may_win or not (ahead := sure_to_beat_me(mine.beatable_dealers)):
        return ""
    if mine.may_raise:
        return _("At this bet, even a win leaves you behind %(who)s.") % {"who": who(ahead)}
    return _("Even a win leaves you behind %(who)s.") % {"who": who(ahead)}
