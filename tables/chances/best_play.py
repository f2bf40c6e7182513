"""What each move is worth to a seat that then plays on for the win, and not for chips."""

import numpy as np

from tables.engine.state import Move
from tables.odds.dealer import NATURAL
from tables.odds.hands import Floats, Ints

from .chart_play import Turn
from .draws import Draws, Tree
from .nets import BET, EACH_ENDING, EVEN, FINAL_TOTALS, moves_on, nets_by_total

_MOST_SPARE = 7  # four hands, each doubled
_ONE_BET = np.append(0 * EACH_ENDING, 1)


class BestPlay:
    """`worth[ending, net]` is the seat's win chance. With a hole card, every figure here is given
    that the dealer has no natural.

    How to play a split hand depends on how the earlier ones ended, so many *pasts* are worked on
    at once. A past is a row: the net so far for each ending, then the bets still to spare.
    """

    def __init__(self, draws: Draws, worth: Floats) -> None:
        self.draws, self.rules, self.worth = draws, draws.rules, worth
        possible = ~((EACH_ENDING == NATURAL) & self.rules.hole_card)
        self._given: Floats = possible / (draws.endings @ possible)

    def moves(self, turn: Turn, so_far: Ints, legal: tuple[Move, ...]) -> dict[Move, float]:
        past = np.append(so_far, min(turn.spare, _MOST_SPARE))[None]
        tree = self.draws.tree(turn.cards)
        values = {move: value[0, 0] for move, value in self._plain(tree, past, turn).items()}
        if Move.SURRENDER in legal:
            halved = self.worth[EACH_ENDING, EVEN + so_far - BET // 2]
            values[Move.SURRENDER] = self.draws.endings * self._given @ halved
        if Move.SPLIT in legal:
            values[Move.SPLIT] = self._splitting(past, turn)[0]
        return {move: min(float(values[move]), 1.0) for move in legal}

    def _plain(self, tree: Tree, pasts: Ints, turn: Turn) -> dict[Move, Floats]:
        """[node, past], for each move that keeps the hand in one piece."""
        stand, doubled = np.hsplit(self._stopping(tree, pasts, turn), 2)
        hit, best = np.zeros_like(stand), stand.copy()
        for layer, next_ in reversed(list(zip(tree.layers, tree.layers[1:], strict=False))):
            hit[layer] = tree.step[layer, next_] @ best[next_]
            best[layer] = np.maximum(stand[layer], hit[layer])
        two_cards = max(tree.two_cards, default=0) + 1
        double = tree.step[:two_cards] @ doubled
        return {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double}

    def _stopping(self, tree: Tree, pasts: Ints, turn: Turn) -> Floats:
        """[node, each past and then each again with a double]: the chance if the hand ends."""
        nets = np.pad(nets_by_total(self.rules), [(0, 0), (0, 1)])[:, None]
        after = np.hstack([pasts + nets, pasts - _ONE_BET + 2 * nets])  # [final total, past]
        endings = tree.endings * self._given
        if turn.waiting:
            rest = turn._replace(cards=turn.cards[:1], waiting=turn.waiting - 1)
            onward = self._split_hand(after.reshape(-1, len(_ONE_BET)), rest)
            values: Floats = onward.reshape(len(FINAL_TOTALS), -1)[tree.final_totals]
            values *= endings.sum(axis=1, keepdims=True)
            return values
        values = np.empty((len(endings), 2 * len(pasts)))
        for total, worth in enumerate(self.worth[EACH_ENDING, EVEN + after[..., :-1]]):
            nodes = tree.final_totals == total
            values[nodes] = endings[nodes] @ worth.T
        return values

    def _splitting(self, pasts: Ints, turn: Turn) -> Floats:
        halves = Turn(turn.cards[:1], 0, turn.hands + 1, turn.waiting + 1)
        return self._split_hand(pasts - _ONE_BET, halves)

    def _split_hand(self, pasts: Ints, turn: Turn) -> Floats:
        """[past]: the chance before a split hand gets its second card."""
        keys = pasts @ 256 ** np.arange(len(_ONE_BET))
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        pasts, tree = pasts[first], self.draws.tree(turn.cards)
        plain, affords = self._plain(tree, pasts, turn), pasts[:, -1] > 0
        mean = np.zeros(len(pasts))
        for node, cards in tree.two_cards.items():
            legal = moves_on(self.rules, cards, turn.hands, affords=True)
            options = [plain[Move.STAND][node]]
            if Move.HIT in legal:
                options.append(plain[Move.HIT][node])
            if Move.DOUBLE in legal:
                options.append(plain[Move.DOUBLE][node] * affords)
            if Move.SPLIT in legal and affords.any():
                goes_on = tree.endings[node] @ self._given
                options.append(self._splitting(pasts, turn) * affords * goes_on)
            mean += tree.step[0, node] * np.max(options, axis=0)
        return mean[same]
