class EngineError(ValueError):
    """Input that the engine cannot accept. The message is fit to show to a person."""


class RulesError(EngineError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"rule {key!r} {problem}")
        self.key = key
        self.problem = problem


class IllegalMove(EngineError):
    pass


class OutOfCards(EngineError):
    pass


class RecordError(EngineError):
    pass
