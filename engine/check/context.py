"""What the steps of one run share: its request, its builds, and a checker for each config."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from posixpath import dirname

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.tally import Pace
from policycheck.engine.documents.files import SUFFIXES
from policycheck.engine.model.report import Report
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.workspace.config import Config
from policycheck.engine.workspace.configs import Configs, policies_in, policy_sources
from policycheck.engine.workspace.deployment import Deployment
from policycheck.engine.workspace.gathering import Choice, Gathering
from policycheck.engine.workspace.model import Workspace
from policycheck.engine.workspace.render.programs import Builder
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.site import Site
from policycheck.engine.workspace.survey import Survey
from policycheck.engine.workspace.tree import Tree

MakeChecker = Callable[[Library, Config], Checker]


@dataclass(frozen=True)
class State:
    """One state of a tree, with what is read from it once."""

    tree: Tree
    survey: Survey
    configs: Configs


class Context:
    def __init__(self, request: Request, pace: Pace, make_checker: MakeChecker | None) -> None:
        self.request, self.pace = request, pace
        self.checked: list[tuple[Checker, Workspace]] = []
        self.checkers: dict[tuple[object, ...], Checker] = {}
        self.set_names: set[str] = set()
        self._make_checker = make_checker or self._usual_checker
        self._builder = Builder()

    def take_over(self, earlier: "Context") -> None:
        """Only the checkers that it used last, as each edit of a policy makes another."""
        used = [checker for checker, _ in earlier.checked]
        self.checkers = {key: each for key, each in earlier.checkers.items() if each in used}

    def state_of(self, tree: Tree) -> State:
        return State(tree, Survey(tree), Configs(tree, self.request.config))

    def by_config(
        self, state: State, choice: Choice, earlier: Tree | None = None
    ) -> Iterator[tuple[Checker, Gathering]]:
        """Yield the work of each config: those of the chosen files, and any other that it meets."""
        of_file = state.configs.of_file
        folders = {
            dirname(path): path
            for path in choice.files
            if path.lower().endswith(SUFFIXES) or path in state.tree.named
        }
        configs = list(dict.fromkeys(map(of_file, folders.values()))) or [
            of_file(next(iter(choice.files), ""))
        ]

        is_part = earlier is not None or len(choice.files) < len(state.tree.listed) // 2

        def governs(config: Config, path: str) -> bool:
            if (own := of_file(path)) not in configs:
                configs.append(own)
            return own is config

        for config in configs:
            checker = self.checker(state, config)
            site = self.site(state, checker, earlier)
            deployment = Deployment(site, self.pace.progress, is_lazy=is_part)
            gathering = Gathering(
                deployment, checker.formats, replace(choice, governed=partial(governs, config))
            )
            yield checker, gathering
            self.set_names.update(gathering.set_names() if choice.sets else ())

    def check(self, checker: Checker, workspace: Workspace) -> Report:
        self.checked.append((checker, workspace))
        return checker.check(workspace, self.pace)

    def checker(self, state: State, config: Config) -> Checker:
        names = [*policies_in(state.tree, state.survey, config), *self.request.policies]
        stored = policy_sources(state.tree, names)
        key = (config.name, repr(config.value), *((each.name, each.content) for each in stored))
        if state.tree.label or key not in self.checkers:
            checker = self._make_checker(library_of(stored), config)
            return checker if state.tree.label else self.checkers.setdefault(key, checker)
        return self.checkers[key]

    def _usual_checker(self, library: Library, config: Config) -> Checker:
        chosen = self.request.baseline
        name = config.baseline if chosen is True else chosen or None
        return Checker(
            library, config.beneath(self.request.options, library), config, baseline=name
        )

    def site(self, state: State, checker: Checker, earlier: Tree | None = None) -> Site:
        request = self.request
        return Site(
            state.tree,
            state.survey,
            checker.config,
            checker.settings,
            checker.formats,
            self._builder,
            request.rendering,
            request.namespace,
            tuple(request.values),
            earlier=earlier,
        )
