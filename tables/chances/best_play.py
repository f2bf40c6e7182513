"""What each move is worth to a seat that then plays on for the win, and not for chips."""

import numpy as np

from tables.engine.state import Move
from tables.odds.dealer import NATURAL
from tables.odds.hands import Floats, Ints

from .chart_play import Turn
from .draws import Draws, Tree
from .nets import BET, EVEN, each_ending, final_nets, moves_on, rescued_nets

_MOST_SPARE = 7  # four hands, each doubled


class BestPlay:
    """`worth[ending, net]` is the seat's win chance. With a hole card, every figure here is given
    that the dealer has no natural.

    How to play a split hand depends on how the earlier ones ended, so many *pasts* are worked on
    at once. A past is a row: the net so far for each ending, then the bets still to spare.
    """

    def __init__(self, draws: Draws, worth: Floats) -> None:
        self.draws, self.rules, self.worth = draws, draws.rules, worth
        self._endings = each_ending(self.rules)
        self._one_bet = np.append(0 * self._endings, 1)
        possible = ~((self._endings == NATURAL) & self.rules.hole_card)
        self._given: Floats = possible / (draws.endings @ possible)

    def moves(self, turn: Turn, so_far: Ints, legal: tuple[Move, ...]) -> dict[Move, float]:
        past = np.append(so_far, min(turn.spare, _MOST_SPARE))[None]
        tree = self.draws.tree(turn.cards, turn.faces)
        if turn.doubled:
            stakes = [(final_nets(self.rules, 2, 0), 0), (rescued_nets(self.rules), 0)]
            chances = (
                min(float(each[0, 0]), 1.0) for each in self._stopping(tree, past, turn, stakes)
            )
            return dict(zip((Move.STAND, Move.RESCUE), chances, strict=True))
        values = {move: value[0, 0] for move, value in self._plain(tree, past, turn).items()}
        if Move.SURRENDER in legal:
            halved = self.worth[self._endings, EVEN + so_far - BET // 2]
            values[Move.SURRENDER] = self.draws.endings * self._given @ halved
        if Move.SPLIT in legal:
            values[Move.SPLIT] = self._splitting(past, turn)[0]
        return {move: min(float(values[move]), 1.0) for move in legal}

    def _plain(self, tree: Tree, pasts: Ints, turn: Turn) -> dict[Move, Floats]:
        """[node, past], for each move that keeps the hand in one piece."""
        rules, hooks = self.rules, self.rules.hooks
        own, free = int(not turn.free), int(turn.free)
        stakes = [(final_nets(rules, own, free), 0), (final_nets(rules, own + 1, free), 1)]
        if hooks.rescues:
            stakes.append((rescued_nets(rules), 1))
        elif hooks.has_free_stakes:
            stakes.append((final_nets(rules, own, free + 1), 0))
        stand, doubled, *other = self._stopping(tree, pasts, turn, stakes)
        if hooks.rescues:
            doubled = np.maximum(doubled, other[0] * (tree.points < 21)[:, None])

        may_double = slice(
            None if hooks.doubles_on_any_cards else max(tree.two_cards, default=0) + 1
        )
        double = tree.step[may_double] @ doubled * (pasts[:, -1] > 0)
        if hooks.has_free_stakes:
            is_free = tree.where(hooks.doubles_free)[may_double, None]
            double = np.where(is_free, tree.step[may_double] @ other[0], double)
        hit, best = np.zeros_like(stand), stand.copy()
        if hooks.doubles_on_any_cards and (rules.double_after_split or turn.hands == 1):
            best = np.maximum(best, double * tree.where(rules.doubles_on)[:, None])
        for layer, next_ in reversed(list(zip(tree.layers, tree.layers[1:], strict=False))):
            hit[layer] = tree.step[layer, next_] @ best[next_]
            best[layer] = np.maximum(best[layer], hit[layer])
        return {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double}

    def _stopping(
        self, tree: Tree, pasts: Ints, turn: Turn, stakes: list[tuple[Ints, int]]
    ) -> list[Floats]:
        """[node, past]: the chance if the hand ends there, with each of `stakes` on it. One of
        those is its nets, and how many spare bets it uses up."""
        changes = (np.pad(nets, [(0, 0), (0, 1)]) - used * self._one_bet for nets, used in stakes)
        after = np.hstack([pasts + change[:, None] for change in changes])  # [final, past]
        endings = tree.endings * self._given
        if turn.waiting:
            free = self.rules.hooks.splits_free(turn.cards[0])
            rest = Turn(turn.cards[:1], 0, turn.hands, turn.waiting - 1, free)
            onward = self._split_hand(after.reshape(-1, len(self._one_bet)), rest)
            values = tree.finals @ onward.reshape(len(after), -1)
            values *= endings.sum(axis=1, keepdims=True)
        else:
            values = np.zeros((len(endings), after.shape[1]))
            for final, worth in enumerate(self.worth[self._endings, EVEN + after[..., :-1]]):
                (nodes,) = tree.finals[:, final].nonzero()
                values[nodes] += endings[nodes] * tree.finals[nodes, final, None] @ worth.T
        return np.hsplit(values, len(stakes))

    def _splitting(self, pasts: Ints, turn: Turn) -> Floats:
        halves = Turn(turn.cards[:1], 0, turn.hands + 1, turn.waiting + 1, turn.free)
        is_free = self.rules.hooks.splits_free(turn.cards[0])
        return self._split_hand(pasts if is_free else pasts - self._one_bet, halves)

    def _split_hand(self, pasts: Ints, turn: Turn) -> Floats:
        """[past]: the chance before a split hand gets its second card."""
        keys = pasts @ 128 ** np.arange(len(self._one_bet))  # nets differ by fives, so never by 128
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        pasts, tree = pasts[first], self.draws.tree(turn.cards)
        plain = self._plain(tree, pasts, turn)
        affords = (pasts[:, -1] > 0) | self.rules.hooks.splits_free(turn.cards[0])
        mean = np.zeros(len(pasts))
        for node, cards in tree.two_cards.items():
            legal = moves_on(self.rules, cards, turn.hands, affords=True)
            options = [plain[move][node] for move in plain if move in (*legal, Move.STAND)]
            if Move.SPLIT in legal and affords.any():
                goes_on = tree.endings[node] @ self._given
                options.append(self._splitting(pasts, turn) * affords * goes_on)
            mean += tree.step[0, node] * np.max(options, axis=0)
        return mean[same]
