"""Who is watching which table in this process. It holds nothing that the database does not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db import DatabaseError

from tables.play.experience import Experience
from tables.play.snapshot import Snapshot
from tables.play.viewer import Viewer
from tables.room.scene import Scene, scene_of


@dataclass(eq=False, slots=True)
class Follower:
    """An open stream, or a held poll."""

    viewer: Viewer
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    gone: bool = False
    key: str | None = None  # its cookie
    cookies: dict[str, str] = field(default_factory=dict)  # for the door, which a screen passes too
    doubted: bool = False  # the cookie may no longer stand for `viewer`

    async def wait(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self.wake.set)
        await self.wake.wait()
        timer.cancel()

    def learn(self, experience: Experience) -> None:
        """It shows with the table's next change, so that no button moves under a finger."""
        self.viewer = self.viewer._replace(experience=experience)

    def doubt(self) -> None:
        self.doubted = True
        self.wake.set()

    def dismiss(self) -> None:
        self.gone = True
        self.wake.set()


@dataclass(slots=True)
class Room:
    scene: Scene
    followers: set[Follower] = field(default_factory=set)


class Hub:
    """Any thread may call `announce`, `wake`, `call_soon`, `close` and `watched`.
    The rest is the loop's."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self.closed = False

    def join(self, scene: Scene, follower: Follower) -> Room:
        room = self.rooms.setdefault(scene.token, Room(scene))
        self._publish(scene)
        room.followers.add(follower)
        follower.gone = self.closed
        return room

    def part(self, room: Room, follower: Follower) -> None:
        room.followers.discard(follower)
        if not room.followers:
            del self.rooms[room.scene.token]

    def watched(self) -> list[Room]:
        return list(self.rooms.values())

    def announce(self, snapshot: Snapshot, **signal: Any) -> None:
        if self.loop and not self.closed and snapshot.token in self.rooms:
            with suppress(DatabaseError):  # the sweeper will catch up
                self.loop.call_soon_threadsafe(self._publish, scene_of(snapshot))

    def wake(self, token: str, **signal: Any) -> None:
        """There is more to show of the table as it stands."""
        self.call_soon(self._wake, token)

    def call_soon(self, method: Callable[..., None], *args: object) -> None:
        """Run it in the event loop. No other thread may touch a room or a follower."""
        if self.loop and not self.closed:
            self.loop.call_soon_threadsafe(method, *args)

    def close(self) -> None:
        """End every stream: the server would otherwise wait on them for ever."""
        if self.loop and not self.closed:
            self.closed = True
            self.loop.call_soon_threadsafe(self._dismiss_all)

    def _publish(self, scene: Scene) -> None:
        room = self.rooms.get(scene.token)
        if room and scene.version > room.scene.version:
            room.scene = scene
            self._wake(scene.token)

    def _wake(self, token: str) -> None:
        if room := self.rooms.get(token):
            for follower in room.followers:
                follower.wake.set()

    def _dismiss_all(self) -> None:
        for room in self.rooms.values():
            for follower in room.followers:
                follower.dismiss()
