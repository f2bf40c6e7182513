"""A server that listens only on this computer until its owner opens it to the home network.

Opening adds a listener on each of that network's addresses, so until then the system itself turns
other devices away. Nothing is stored: every start is closed."""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, cast

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal

from . import network

SECONDS_BETWEEN_LOOKS = 5  # at whether the computer is still on that network


class WifiServer(uvicorn.Server):
    """`open` and `close` are for a view's thread. The rest runs in the event loop."""

    def __init__(self, config: uvicorn.Config, port: int, say: Callable[[str], None]) -> None:
        super().__init__(config)
        self.port, self.say = port, say
        self.own_origins, self.own_hosts = settings.LOCAL_URLS, settings.ALLOWED_HOSTS
        self.listeners: dict[str, asyncio.Server] = {}  # by address
        self.origins: list[str] = []
        self.one_at_a_time = asyncio.Lock()

    def open(self) -> None:
        if not (addresses := network.home_addresses()):
            raise Refusal(
                _("This computer is not on a home network. Join the Wi-Fi, and try again."),
                code="no_network",
            )
        if not (failure := self._in_the_loop(self._listen_only_on(addresses))):
            return
        if isinstance(failure, network.PortInUse):
            reason = _(
                "Another program is using port %(port)s on this network. Close it, and try again."
            )
        else:
            reason = _("This computer would not open port %(port)s. Check its firewall.")
        raise Refusal(reason % {"port": self.port}, code="cannot_listen")

    def close(self) -> None:
        self._in_the_loop(self._listen_only_on([]))

    def _in_the_loop(self, work: Coroutine[Any, Any, CommandError | None]) -> CommandError | None:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        self.loop = asyncio.get_running_loop()
        watching = asyncio.create_task(self._follow_the_network())
        try:
            await super().serve(sockets)
        finally:
            watching.cancel()

    async def _listen_only_on(self, addresses: list[str]) -> CommandError | None:
        """Gives the reason, if it could listen on none of them."""
        failures = []
        async with self.one_at_a_time:
            for address in self.listeners.keys() - addresses:
                self._stop_listening(address)
            for address in (one for one in addresses if one not in self.listeners):
                try:
                    await self._start_listening(address)
                except CommandError as error:
                    failures.append(error)
            settings.ALLOWED_HOSTS = [*self.own_hosts, *self.listeners]
            self._invite_with(addresses)
        return failures[0] if failures and not self.listeners else None

    async def _start_listening(self, address: str) -> None:
        def protocol() -> asyncio.Protocol:  # as uvicorn makes for its own listeners
            make = cast(Callable[..., asyncio.Protocol], self.config.http_protocol_class)
            state = self.lifespan.state
            return make(config=self.config, server_state=self.server_state, app_state=state)

        listener = await self.loop.create_server(
            protocol, sock=network.listen(address, self.port), backlog=self.config.backlog
        )
        self.listeners[address] = listener
        self.servers.append(listener)  # so that it stops with the rest

    def _stop_listening(self, address: str) -> None:
        listener = self.listeners.pop(address)
        listener.close()
        self.servers.remove(listener)
        for connection in list(self.server_state.connections):  # or open streams would go on
            if connection.transport.get_extra_info("sockname", [""])[0] == address:
                connection.transport.abort()

    async def _follow_the_network(self) -> None:
        """A laptop that has moved must not invite with its old address, nor open the new network by
        itself. The old listener stays, so that friends are back as soon as a dropped Wi-Fi is."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if self.listeners:
                with suppress(OSError):
                    self._invite_with(await asyncio.to_thread(network.home_addresses))

    def _invite_with(self, addresses: list[str]) -> None:
        origins = [f"http://{one}:{self.port}" for one in addresses if one in self.listeners]
        if origins != self.origins:
            self.origins, settings.LOCAL_URLS = origins, [*self.own_origins, *origins]
            self.say(
                f"Friends on this network can open {origins[0]}/"
                if origins
                else "Only this computer can open the site now."
            )
