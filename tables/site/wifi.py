"""How a page opens the site to the network. `serve` provides the switch, when it can have one."""

from typing import Protocol


class Switch(Protocol):
    origins: list[str]  # at which friends can reach the site now, the likeliest first

    def open(self) -> None:
        """Raises a Refusal that says why it cannot."""

    def close(self) -> None: ...


switch: Switch | None = None
