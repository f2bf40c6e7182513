"""Who is watching which table in this process. It holds nothing that the database does not."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from tables.play.snapshot import Snapshot, snapshots
from tables.play.viewer import Viewer


@dataclass(eq=False, slots=True)
class Watcher:
    viewer: Viewer
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    gone: bool = False
    key: str | None = None  # its cookie
    cookies: dict[str, str] = field(default_factory=dict)  # for the door, which a screen passes too
    doubted: bool = False  # the cookie may no longer stand for `viewer`

    def doubt(self) -> None:
        self.doubted = True
        self.wake.set()

    def dismiss(self) -> None:
        self.gone = True
        self.wake.set()


@dataclass(slots=True)
class Room:
    table: Snapshot
    watchers: set[Watcher] = field(default_factory=set)


class Hub:
    """Any thread may call `announce`, `doubt`, `dismiss`, `close` and `watched`.
    The rest is the loop's."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.loop: asyncio.AbstractEventLoop | None = None
        self.closed = False

    def join(self, table: Snapshot, watcher: Watcher) -> Room:
        room = self.rooms.setdefault(table.token, Room(table))
        self._publish(table)
        # It may have changed since it was read, when there was no room to tell.
        self._publish(snapshots.latest(table.token) or table)
        room.watchers.add(watcher)
        watcher.gone = self.closed
        return room

    def part(self, room: Room, watcher: Watcher) -> None:
        room.watchers.discard(watcher)
        if not room.watchers:
            del self.rooms[room.table.token]

    def watched(self) -> list[Room]:
        return list(self.rooms.values())

    def announce(self, snapshot: Snapshot, **signal: Any) -> None:
        if self.loop and not self.closed and snapshot.token in self.rooms:
            self.loop.call_soon_threadsafe(self._publish, snapshot)

    def doubt(self, watcher: Watcher) -> None:
        if self.loop and not self.closed:
            self.loop.call_soon_threadsafe(watcher.doubt)

    def dismiss(self, watcher: Watcher) -> None:
        if self.loop and not self.closed:
            self.loop.call_soon_threadsafe(watcher.dismiss)

    def close(self) -> None:
        """End every stream: the server would otherwise wait on them for ever."""
        if self.loop and not self.closed:
            self.closed = True
            self.loop.call_soon_threadsafe(self._dismiss_all)

    def _publish(self, table: Snapshot) -> None:
        room = self.rooms.get(table.token)
        if room and table.version > room.table.version:
            room.table = table
            for watcher in room.watchers:
                watcher.wake.set()

    def _dismiss_all(self) -> None:
        for room in self.rooms.values():
            for watcher in room.watchers:
                watcher.dismiss()
