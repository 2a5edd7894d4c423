"""Which config is the one for each file of a tree, and which policies go with it."""

import os
from collections.abc import Iterable, Sequence
from posixpath import dirname

from policycheck.engine.documents.files import SUFFIXES, files_under
from policycheck.engine.documents.peek import FOREIGN_RECORDS, has_policy_header
from policycheck.engine.model.globs import is_under, joined, top_of
from policycheck.engine.policy.discovery import TEST_SUFFIXES, user_files
from policycheck.engine.policy.files import PolicySource
from policycheck.engine.workspace.arguments import arguments_of, is_stream
from policycheck.engine.workspace.config import CONFIG_NAMES, Config, config_above
from policycheck.engine.workspace.remote.store import Store
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.tree import Tree


class Configs:
    def __init__(self, tree: Tree, chosen: str | bool) -> None:
        """`chosen` is a file, or whether to look for them."""
        self._tree, self._chosen = tree, chosen
        self._of_folder: dict[str, Config] = {}
        self._named: dict[str | None, Config] = {}

    def of_file(self, path: str) -> Config:
        """Raises PolicyError."""
        return self._of(path.rpartition("/")[0])

    def excludes(self, path: str) -> bool:
        """A folder that one config excludes cannot be taken back by a config inside it."""
        steps = path.split("/")[:-1]
        configs = (self._of("/".join(steps[:depth])) for depth in range(len(steps) + 1))
        return any("exclude" in e.value and e.excludes(self._tree.name(path)) for e in configs)

    def _of(self, folder: str) -> Config:
        if folder not in self._of_folder:
            self._of_folder[folder] = self._find(folder)
        return self._of_folder[folder]

    def _find(self, folder: str) -> Config:
        tree = self._tree
        if self._chosen is not True:
            return self._load(self._chosen or None)
        for path in (joined(folder, name) for name in CONFIG_NAMES):
            if tree.is_file(path):
                return self._load(os.path.relpath(tree.name(path)))
        if folder:
            return self._of(dirname(folder))
        above = None if tree.git else config_above(os.path.dirname(tree.root))
        name = (
            above
            if above and not os.path.exists(os.path.join(tree.root, ".git"))
            else config_above(os.getcwd())
        )
        is_gone = name and tree.replaced.get(tree.path_of(name), True) is None
        return self._load(None if is_gone else name)

    def _load(self, name: str | None) -> Config:
        if name not in self._named:
            self._named[name] = Config(name, self._tree.read_named)
        return self._named[name]


def policies_in(tree: Tree, survey: Survey, config: Config) -> list[str]:
    """Return the policies of the repository, of the config's sets, and of its sources."""
    return [*_own_policies(tree, survey, config), *_further_policies(tree, config)]


def _further_policies(tree: Tree, config: Config) -> list[str]:
    paths = [path for each in config.sets.values() for path in each.policies]
    if "sources" in config.value:
        from policycheck.engine.workspace.remote.shared_rules import shared_paths

        paths += shared_paths(config, Store(tree, config))
    return paths


def _own_policies(tree: Tree, survey: Survey, config: Config) -> list[str]:
    """Return the config's policies, or else all that the tree holds.

    One that does not parse counts, as it must stop the check rather than drop out of it.
    """
    if "policies" in config.value:
        return config.policies
    paths = survey.files_with_any(("Policy", FOREIGN_RECORDS, "rules:", "upgrades:"))
    own = (p for p in paths if not p.endswith(TEST_SUFFIXES) and not config.excludes(tree.name(p)))
    return [
        tree.name(path)
        for path in own
        if "metadata:" not in survey.tags(path) and has_policy_header(tree.text(path))
    ]


def policies_around(paths: Sequence[str], config: Config) -> list[str]:
    """Return the policies that a check of these paths, or of the working folder, would use."""
    if "policies" in config.value:
        tree = Tree(top_of(config.folder) or config.folder, {})
        return [*config.policies, *_further_policies(tree, config)]
    existing = [each for each in paths if os.path.exists(each) and not is_stream(each)]
    names = existing or ([os.curdir] if top_of(os.getcwd()) else [])
    trees = (
        each.tree for each in arguments_of(names, by_hand=True, needs_git=False, is_fenced=True)
    )
    return [name for tree in trees for name in policies_in(tree, Survey(tree), config)]


def policy_sources(tree: Tree, names: Sequence[str]) -> list[PolicySource]:
    """Read policies as this state of the tree has them. Raises UsageError."""

    def listed(name: str) -> Iterable[str]:
        path = tree.path_of(name)
        if not any(is_under(each, path) for each in tree.replaced):
            return files_under(name)
        if tree.is_file(path):
            return [name]
        inside = (each[len(path) :].lstrip("/") for each in tree.files_in(path))
        visible = (each for each in inside if "/." not in f"/{each}")
        return [os.path.join(name, each) for each in visible if each.lower().endswith(SUFFIXES)]

    present = [name for name in names if not tree.replaced or any(listed(name))]
    return user_files(present, tree.read_named, listed)
