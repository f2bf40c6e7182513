"""A puzzle's position as a table, with the sums done: where a win and a loss leave each seat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.chances.puzzles import Problem, Puzzle
from tables.chances.reasons import Why
from tables.chances.verdicts import Choice
from tables.coach.match_advice import choice_name
from tables.coach.questions import KEYS
from tables.engine.cards import Card
from tables.engine.money import CHIP, at_odds
from tables.engine.moves import is_free
from tables.engine.rules import Rules
from tables.engine.settlement import paid, settled
from tables.engine.state import Move, Outcome, Round, Seat
from tables.models.names import isolated
from tables.odds.payouts import BLACKJACK, DEALER_21, DEALER_BUSTS
from tables.words import Words
from tables.words.hands import points
from tables.words.numbers import show


class ShownHand(NamedTuple):
    cards: tuple[Card, ...]
    total: str
    in_question: bool


class Row(NamedTuple):
    name: Words
    kind: str  # "rival", "me", or "if": where one of my answers would leave me
    chips: str = ""
    hands: tuple[ShownHand, ...] = ()
    note: str = ""
    sums: tuple[str, ...] = ("?", "?", "?")  # the stake, and the chips after a win and a loss


class AnswerButton(NamedTuple):
    value: str
    name: Words
    key: str


class PuzzleBoard(NamedTuple):
    aim: str
    up: Card | None  # None while betting
    insuring: bool
    rows: list[Row]
    prompt: str
    answers: list[AnswerButton]


def board(
    rules: Rules, puzzle: Puzzle, names: Sequence[Words], chosen: Choice | None
) -> PuzzleBoard:
    problem, verdicts = puzzle
    weighed: list[Choice] = []  # the answers whose sums are shown
    if chosen is not None:
        verdict = verdicts.get(chosen) or next(iter(verdicts.values()))
        weighed = [chosen, verdict.best]
        if verdict.reason.why is Why.RAISE_RISKS_THE_LEAD:
            weighed += [move for move in (Move.DOUBLE, Move.SPLIT) if move in verdicts][:1]
    if round_ := problem.round:
        moves = [each for each in dict.fromkeys(weighed) if isinstance(each, Move)]
        rows = list(_in_play(round_, problem.seat, names, moves))
        answers = [
            AnswerButton(m, choice_name(m), KEYS[m]) for m in verdicts if isinstance(m, Move)
        ]
        up, insuring = round_.dealer.cards[0], not round_.turn
        return PuzzleBoard(_aim(problem), up, insuring, rows, _("What is the best move?"), answers)
    bets = [each for each in dict.fromkeys(weighed) if isinstance(each, int)]
    rows = list(_before_the_bets(rules, problem, names, bets))
    offered = enumerate(map(int, verdicts), 1)
    answers = [AnswerButton(str(bet // CHIP), choice_name(bet), str(key)) for key, bet in offered]
    return PuzzleBoard(_aim(problem), None, False, rows, _the_gap(problem, names), answers)


def _aim(problem: Problem) -> str:
    standing, match = problem.standing, problem.standing.match
    when = _("Last round.")
    if standing.rounds_left > 1:
        values = {"round": standing.round, "rounds": match.rounds}
        when = _("Round %(round)s of %(rounds)s.") % values
    if match.places > 1:
        return _("%(when)s The top %(places)s go through.") % {"when": when, "places": match.places}
    return _("%(when)s Most chips wins.") % {"when": when}


def _the_gap(problem: Problem, names: Sequence[Words]) -> str:
    """To the rival who would take the last place from me."""
    held, places = problem.standing.chips, problem.standing.match.places
    rivals = sorted((n for n in range(len(held)) if n != problem.seat), key=lambda n: -held[n])
    rival = rivals[min(places, len(rivals)) - 1]
    lead = held[problem.seat] - held[rival]
    if lead > 0:
        prompt = _("You lead %(name)s by %(gap)s. What do you bet?")
    elif lead < 0:
        prompt = _("You are %(gap)s behind %(name)s. What do you bet?")
    else:
        prompt = _("You are tied with %(name)s. What do you bet?")
    return prompt % {"name": isolated(names[rival]), "gap": show(abs(lead))}


def _before_the_bets(
    rules: Rules, problem: Problem, names: Sequence[Words], bets: list[int]
) -> Iterator[Row]:
    """A rival's bet is sealed, so its row gives the least and the most. The richest is first."""
    standing = problem.standing

    def sums(held: int, *stakes: int) -> tuple[str, ...]:
        won = [held + at_odds(stake, rules.win_pays) for stake in stakes]
        columns = (stakes, won, [held - stake for stake in stakes])
        return tuple("–".join(map(show, sorted(set(column)))) for column in columns)

    for seat, held in sorted(enumerate(standing.chips), key=lambda each: -each[1]):
        if seat != problem.seat:
            span = sums(held, standing.match.lowest, standing.highest(seat))
            yield Row(names[seat], "rival", show(held), sums=span)
    mine = standing.chips[problem.seat]
    me = Row(_("You"), "me", show(mine))
    yield me._replace(sums=sums(mine, bets[0])) if bets else me
    for best in bets[1:]:
        yield Row(_("Best bet"), "if", sums=sums(mine, best))


def _in_play(round_: Round, mine: int, names: Sequence[Words], moves: list[Move]) -> Iterator[Row]:
    number = round_.turn[1] if round_.turn else 0
    for index, seat in enumerate(round_.seats):
        hands = tuple(
            ShownHand(hand.cards, points(hand.total), (index, n) == (mine, number))
            for n, hand in enumerate(seat.hands)
        )
        row = Row(names[index], "rival", show(seat.bet.chips), hands, sums=_sums(round_, seat))
        if index != mine:
            yield row._replace(note=_state(seat, to_play=index > mine or not round_.turn))
            continue
        yield row._replace(name=_("You"), kind="me")
        for move in moves:
            if (changed := _after(round_.rules, seat, number, move)) != seat:
                yield Row(choice_name(move), "if", sums=_sums(round_, changed))


def _state(seat: Seat, *, to_play: bool) -> str:
    first = seat.hands[0]
    if all(hand.bust for hand in seat.hands):
        return _("Bust")
    if first.surrendered:
        return _("Surrendered")
    if first.natural:
        return _("Blackjack")
    if all(hand.outcome is Outcome.RESCUE for hand in seat.hands):
        return _("Rescued")
    return _("Still to play") if to_play else _("Stands")


def _sums(round_: Round, seat: Seat) -> tuple[str, ...]:
    """While insurance is on offer, the loss that matters is to a blackjack."""
    dealers = (DEALER_BUSTS, DEALER_21 if round_.turn else BLACKJACK)
    ends = (settled(round_.rules, seat, dealer).chips for dealer in dealers)
    return tuple(map(show, (seat.staked, *ends)))


def _after(rules: Rules, seat: Seat, number: int, move: Move) -> Seat:
    """What a move does to the stakes. A split puts as much at stake as a double."""
    hand = seat.hands[number]
    match move:
        case Move.INSURE:
            return seat._replace(insurance=seat.bet.amount // 2)
        case Move.DOUBLE | Move.SPLIT if is_free(rules, hand, move):
            hand = hand._replace(free=hand.free + seat.bet.amount)
        case Move.DOUBLE | Move.SPLIT:
            hand = hand._replace(stake=hand.stake + seat.bet.amount)
        case Move.SURRENDER:
            hand = hand._replace(surrendered=True)
        case Move.EVEN_MONEY | Move.RESCUE:
            hand = paid(rules, hand, Outcome(move))
    return seat._replace(hands=(*seat.hands[:number], hand, *seat.hands[number + 1 :]))
