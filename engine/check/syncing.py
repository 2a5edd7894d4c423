"""Download all that a repository names. Finding its targets, round by round, tells what that is."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.context import Context, State
from policycheck.engine.check.tally import Pace
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.documents.index import is_object, manifests_of
from policycheck.engine.documents.peek import is_definition
from policycheck.engine.documents.source import Source
from policycheck.engine.documents.splitting import split
from policycheck.engine.documents.writing import write_atomically
from policycheck.engine.model.errors import UsageError
from policycheck.engine.workspace import history
from policycheck.engine.workspace.arguments import arguments_of
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.gathering import Choice, Gathering
from policycheck.engine.workspace.remote.addresses import mirrored
from policycheck.engine.workspace.remote.fetching import Download, FetchError, fetch
from policycheck.engine.workspace.remote.lock import LOCK_FILE, Lock, Locked, Want, lock_text
from policycheck.engine.workspace.remote.shared_rules import wanted_by
from policycheck.engine.workspace.remote.store import Store
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.tree import Tree

_AT_ONCE = 8
_DEEPEST = 20
"""What is downloaded may name more, and that again."""
Say = Callable[[str], None]


@dataclass(frozen=True)
class _Need:
    want: Want
    store: Store
    config: Config
    is_past: bool


@dataclass
class Outcome:
    lock_name: str
    downloaded: int = 0
    failures: dict[Want, str] = field(default_factory=dict)
    lock: Lock = field(default_factory=dict)


class Sync:
    """Raises PolicycheckError."""

    def __init__(self, request: Request, say: Say, *, updates: bool) -> None:
        self._request, self._say, self._updates = request, say, updates
        self._context = Context(request, Pace(), None)
        self._tried: set[tuple[Want, Locked | None]] = set()
        self._used: set[Want] = set()
        self._refreshed: set[Want] = set()
        tree = self._tree()
        self._outcome = Outcome(tree.name(LOCK_FILE), lock=dict(Store(tree, Config()).own_lock))

    def run(self) -> Outcome:
        outcome = self._outcome
        for _ in range(_DEEPEST):
            self._used.clear()
            if not any(self._download(needs) for needs in self._needs()):
                break
        if not outcome.failures:  # else some of the rest may not have been reached
            outcome.lock = {want: each for want, each in outcome.lock.items() if want in self._used}
            self._write_lock()
        return outcome

    def _tree(self) -> Tree:
        needs_git = self._request.base is not None
        return arguments_of([os.curdir], by_hand=True, needs_git=needs_git, is_fenced=True)[0].tree

    def _needs(self) -> Iterator[list[_Need]]:
        """Yield them in groups, of which each can be known only once those before it are stored."""
        state = self._context.state_of(self._tree())
        tree = state.tree
        files = [path for path in tree.paths if not state.configs.excludes(path)]
        texts = (path for path in files if path.lower().endswith(SUFFIXES))
        configs = dict.fromkeys(map(state.configs.of_file, ["", *texts]))
        yield [_Need(want, Store(tree, e), e, False) for e in configs for want in wanted_by(e)]

        work = []
        for checker, gathering in self._context.by_config(state, Choice(files)):
            gathering.add_files(files)
            work.append((checker, gathering))
        yield [need for _, gathering in work for need in _asked_in(gathering, is_past=False)]
        yield list(self._of_past(state, [checker for checker, _ in work]))

        for checker, gathering in work:
            _ask_for_schemas(checker, gathering)
        yield [need for _, gathering in work for need in _asked_in(gathering, is_past=False)]

    def _of_past(self, state: State, checkers: Sequence[Checker]) -> Iterator[_Need]:
        """The hook compares with HEAD, so without a base the old versions are that commit's."""
        git, ref = state.tree.git, self._request.base or "HEAD"
        past = git and history.past_of(state.tree, git.base_of(ref), ref, is_staged=False)
        if not (past and past.changed):
            return
        for checker in checkers:
            site = self._context.site(self._context.state_of(past.tree), checker)
            old = Deployment(replace(site, is_past=True))
            files = [path for path in past.tree.paths if not old.site.is_excluded(path)]
            gathering = Gathering(old, checker.formats, Choice(files))
            gathering.add_files(files)
            yield from _asked_in(gathering, is_past=True)

    def _download(self, needs: Sequence[_Need]) -> bool:
        """Return whether anything new is known."""
        waiting: dict[tuple[Want, Locked | None], _Need] = {}
        for need in needs:
            want, store = need.want.public, need.store
            if not (need.is_past and want in store.own_lock):
                self._used.add(want)
            is_stale = self._updates and not need.is_past and want not in self._refreshed
            locked = None if is_stale else store.locked(want)
            is_settled = locked and (not locked.digest or store.holds(locked))
            if not is_settled and (want, locked) not in self._tried:
                waiting[want, locked] = need
        self._tried.update(waiting)
        before = self._outcome.downloaded, len(self._outcome.lock)
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            jobs = {pool.submit(_fetched, need, key[1]): key for key, need in waiting.items()}
            for number, job in enumerate(as_completed(jobs), 1):
                want, locked = jobs[job]
                try:
                    said = self._keep(waiting[want, locked], locked, job.result())
                except FetchError as error:
                    self._outcome.failures[want], said = str(error), "failed"
                self._say(f"[{number}/{len(jobs)}] {want}: {said}")
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self._write_lock()
        return before != (self._outcome.downloaded, len(self._outcome.lock))

    def _keep(self, need: _Need, locked: Locked | None, download: Download) -> str:
        """Raises FetchError."""
        want, now = need.want.public, download.locked
        known = locked or self._outcome.lock.get(want)
        if (
            known
            and known.digest != now.digest
            and _is_fixed(want, known, now, is_asked=bool(locked))
        ):
            raise FetchError(
                f"its content is no longer what {LOCK_FILE} records. "
                "If you trust the change, delete its line there, and sync again"
            )
        if now.digest:
            need.store.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(str(need.store.file_for(now)), download.content)
            self._outcome.downloaded += 1
        if not (need.is_past and want in need.store.own_lock):
            self._outcome.lock[want] = now
            self._refreshed.add(want)
        return now.resolved or ("stored" if now.digest else "not in this catalogue")

    def _write_lock(self) -> None:
        name, text = self._outcome.lock_name, lock_text(self._outcome.lock)
        if os.path.islink(name):
            raise UsageError(f"{name} is a link, which is not written through")
        if self._outcome.lock or os.path.exists(name):
            write_atomically(name, text.encode())


def _fetched(need: _Need, locked: Locked | None) -> Download:
    address = mirrored(need.want.address, need.config.value.get("mirrors", {}))
    return fetch(need.want._replace(address=address), locked)


def _is_fixed(want: Want, known: Locked, now: Locked, *, is_asked: bool) -> bool:
    """Whether other content is a known version's. A catalogue has no versions."""
    if want.kind == "chart":
        return known.resolved == now.resolved
    return want.kind != "schema" and is_asked


def _asked_in(gathering: Gathering, *, is_past: bool) -> list[_Need]:
    site = gathering.deployment.site
    return [_Need(want, site.store, site.config, is_past) for want in site.store.asked]


def _ask_for_schemas(checker: Checker, gathering: Gathering) -> None:
    for each, members in checker.object_sets(gathering.workspace(may_be_empty=True)):
        for source in (entry.source for entry in each.entries if entry.holds_objects):
            texts = (e.text for e in split(source) if not is_definition(e.text))
            for value in (e.value for text in texts for e in manifests_of(Source("", text))):
                if is_object(value):
                    members.around.kind_of(value["apiVersion"], value["kind"], source)
