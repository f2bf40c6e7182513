"""The rules of blackjack, as pure functions over immutable state. See docs/rules.md."""
