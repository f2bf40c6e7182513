"""One thread that does what is due: clocks, presence, and changes made by other processes.
Tables in use come first. Of the rest, each sweep takes only a few."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial

from django.db import DatabaseError, Error, close_old_connections
from django.utils import timezone

from tables.accounts.passphrase import selectors
from tables.accounts.selectors import COOKIE
from tables.common.refusals import Stale
from tables.common.transactions import give_way
from tables.contests import results
from tables.contests.kinds import KINDS
from tables.models import Contest, Seat, SiteLimits, Table, Watcher
from tables.play import members
from tables.play.services import clock, presence
from tables.play.snapshot import snapshot
from tables.play.steps import suspect_shoes
from tables.play.viewer import viewers_with
from tables.upkeep import clock_put_back

from .cleaner import Cleaner
from .hub import Hub
from .patrol import AT_ONCE, Patrol
from .worker import Worker

log = logging.getLogger(__name__)

INTERVAL = 0.25
OUTAGE = 8  # seconds without a sweep, after which every clock starts afresh
RETRY = 5  # seconds for which a table that failed is left alone


class Sweeper(Worker):
    last_sweep = 0.0  # in this process, for /healthz

    def __init__(self, hub: Hub) -> None:
        super().__init__(INTERVAL)
        self.hub = hub
        self.cleaner = Cleaner()
        self.swept = 0.0  # by the wall clock, which also runs while a laptop sleeps
        self.tried = 0.0  # the same, whether or not the sweep went well
        self.clocks_run_at = 0.0
        self.newest_shoe = 0
        self.down = False
        self.failed: dict[str, float] = {}
        self.chores: dict[Callable[[], None], float] = {
            self.catch_up: 1,
            self.check_viewers: 1,
            self.note_absences: 5,
            self.note_watchers: members.REFRESH.seconds,
        }
        self.done_at = dict.fromkeys(self.chores, 0.0)
        self.start_afresh()

    def start(self) -> None:
        super().start()
        self.cleaner.start()

    def stop(self) -> None:
        super().stop()
        self.cleaner.stop()

    def start_afresh(self) -> None:
        """No table is rewritten after an outage. Each is judged by `up_since` in its turn."""
        self.up_since = timezone.now()
        self.seats = Patrol(Seat.objects.only("table_id"))
        self.watchers = Patrol(Watcher.objects.filter(away=False).only("table_id"), "table_id")
        self.contests = Patrol(Contest.objects.filter(ended_at=None))

    def work(self) -> None:
        try:
            close_old_connections()
            self.watch_for_a_restore()
            if self.down:
                presence.probe()  # a full disk can still be read
            if self.down or not 0 <= time.time() - self.swept <= OUTAGE:
                self.start_afresh()
                clock_put_back.restart_those_ahead()
            self.run_clocks_in_use()
            for chore, seconds in self.chores.items():
                if time.monotonic() - self.done_at[chore] >= seconds:
                    self.done_at[chore] = time.monotonic()
                    chore()
            self.run_other_clocks()
            self.patrol_tables()
            self.patrol_contests()
        except Exception as error:
            if isinstance(error, Error):
                suspect_shoes.doubt_all()  # the database that comes back may be an older copy
            if not self.down:
                unexpected = not isinstance(error, DatabaseError)
                log.error("The clocks have stopped: %s", error, exc_info=unexpected)
            self.down = True
        else:
            if self.down:
                log.info("The clocks are running again")
            self.down = False
            Sweeper.last_sweep = self.swept = time.time()
        self.tried = time.time()

    def watch_for_a_restore(self) -> None:
        """A machine's snapshot wakes to a jump in the time, and a backup has fewer shoes."""
        newest = suspect_shoes.newest_shoe()
        if newest < self.newest_shoe or not 0 <= time.time() - self.tried <= OUTAGE:
            suspect_shoes.doubt_all()
        if newest or not self.newest_shoe:  # or else pg_restore has yet to fill the table
            self.newest_shoe = newest
            suspect_shoes.last_doubted()  # now, so as to spare other processes' next shoes

    def each(
        self,
        tokens: Iterable[str],
        job: Callable[[str], object],
        model: type[Table | Contest] = Table,
    ) -> None:
        """One broken game must not stop the others."""
        now = time.monotonic()
        self.failed = {token: at for token, at in self.failed.items() if now - at < RETRY}
        for token in tokens:
            if token in self.failed:
                continue
            try:
                with suppress(Stale, Table.DoesNotExist):
                    job(token)
            except Exception:
                close_old_connections()
                presence.probe()  # raises if the fault is the database's, and not this game's
                self.failed[token] = now
                public_id = model.objects.get(token=token).public_id
                log.exception("%s %s failed", model.__name__, public_id)

    def tables_in_use(self) -> set[str]:
        return {room.scene.token for room in self.hub.watched()} | presence.lately_visited()

    def giving_way(self, tokens: Iterable[str]) -> Iterator[str]:
        """For games that no one is waiting on: moves and clocks may pass between any two."""
        for token in tokens:
            yield token
            give_way()
            if time.monotonic() - self.clocks_run_at >= INTERVAL:
                self.run_clocks_in_use()

    def run_clocks_in_use(self) -> None:
        self.clocks_run_at = time.monotonic()
        due = clock.due_among(self.tables_in_use(), up_since=self.up_since)
        self.each(due, partial(clock.tick, up_since=self.up_since))

    def run_other_clocks(self) -> None:
        due = clock.due_tables(most=AT_ONCE, but_for=self.failed)
        self.each(self.giving_way(due), partial(clock.tick, up_since=self.up_since))

    def patrol_tables(self) -> None:
        ids = {seat.table_id for seat in self.seats.next_few()}
        ids |= {watcher.table_id for watcher in self.watchers.next_few()}
        ids -= {room.scene.snapshot.public.id for room in self.hub.watched()}  # a chore has those
        if ids:
            tables = Table.objects.filter(pk__in=ids)
            due = presence.tables_with_absentees(tables, up_since=self.up_since)
            self.each(self.giving_way(due), partial(presence.note_absences, up_since=self.up_since))

    def patrol_contests(self) -> None:
        first_lap = not self.contests.laps
        if not (few := self.contests.next_few()):
            return
        if first_lap:
            ahead = [one.token for one in few if clock_put_back.is_ahead(one)]
            self.each(self.giving_way(ahead), clock_put_back.restart_challenge, Contest)
        by_token = {one.token: one for one in few if KINDS[one.kind].look_after}
        self.each(
            self.giving_way(by_token), lambda token: self.look_after(by_token[token]), Contest
        )
        done = results.over().filter(pk__in=[one.pk for one in few])
        ids = dict(done.values_list("token", "pk"))
        self.each(self.giving_way(ids), lambda token: results.end_if_over(ids[token]), Contest)

    def look_after(self, contest: Contest) -> None:
        if job := KINDS[contest.kind].look_after:
            job(contest, self.up_since)

    def catch_up(self) -> None:
        """Look for changes that another process made."""
        known = {room.scene.token: room.scene.version for room in self.hub.watched()}
        versions = Table.objects.filter(token__in=known).values_list("token", "version")
        behind = [token for token, version in versions if version > known[token]]
        self.each(behind, lambda token: self.hub.announce(snapshot(token)))

    def check_viewers(self) -> None:
        """A log-out, merge, ban or new passphrase changes who is watching, and no table."""
        followers = [one for room in self.hub.watched() for one in tuple(room.followers)]
        known = viewers_with({one.cookies[COOKIE] for one in followers if COOKIE in one.cookies})
        limits = cache(SiteLimits.current)
        for one in followers:
            now = known.get(one.cookies.get(COOKIE, ""))
            if not selectors.lets_in(now.banned if now else None, one.cookies, limits):
                self.hub.call_soon(one.dismiss)
            elif not one.viewer.player_id:
                continue
            elif not now or now.stamp != one.viewer.stamp:
                self.hub.call_soon(one.doubt)
            elif now.experience != one.viewer.experience:
                self.hub.call_soon(one.learn, now.experience)

    def note_absences(self) -> None:
        tables = Table.objects.filter(token__in=self.tables_in_use())
        due = presence.tables_with_absentees(tables, up_since=self.up_since)
        self.each(due, partial(presence.note_absences, up_since=self.up_since))

    def note_watchers(self) -> None:
        watched = []
        for room in self.hub.watched():
            table, around = room.scene.snapshot.public, room.scene.around
            here = {one.viewer.player_id for one in tuple(room.followers) if one.viewer.player_id}
            watched.append((table, here))
            if here and around.keeps_a_place:
                members.mark_seen(table.club_id, here)
        seats = [(t, s) for t, ids in watched for s in t.seats if s.player_id in ids]
        watchers = [w.id for t, ids in watched for w in t.watchers if w.player_id in ids]
        if seats or watchers:
            presence.mark_seen(seat_ids=[seat.id for _, seat in seats], watcher_ids=watchers)
        back = {table.token for table, seat in seats if seat.view.away and not seat.absent}
        self.each(back, partial(presence.note_absences, up_since=self.up_since))
