"""The review of a finished match, which answers "why did I lose?"."""
