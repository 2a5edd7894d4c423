"""All policies of a run: the built-in packs, and what stands under `--policy`."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from policycheck.engine.cel.environment import Definition
from policycheck.engine.cluster.catalog import Kind, KindDeclaration
from policycheck.engine.documents.splitting import Manifest
from policycheck.engine.model.errors import PolicyError
from policycheck.engine.model.route import Route, Value
from policycheck.engine.policy.building import build_place, build_rule
from policycheck.engine.policy.entries import cel_source, default_entries, rule_entries
from policycheck.engine.policy.files import (
    FOREIGN_RECORDS,
    Loaded,
    PolicyFile,
    PolicySource,
    built_in_files,
    load,
    user_files,
)
from policycheck.engine.policy.model import Place, Policy, Rule
from policycheck.engine.policy.selectors import Selector, as_tuple


class Library:
    """A user's rule, `let`, function or param replaces a built-in one of the same full name."""

    def __init__(self, files: Sequence[PolicyFile], given: Sequence[Manifest] = ()) -> None:
        self.files = [file for file in files if file.head["kind"] != FOREIGN_RECORDS]
        self.record_files = [f for f in files if {"upgrades", "replaces"} & set(f.head["has"])]
        self.pin_files = [file for file in files if "pins" in file.head["has"]]
        self.given = list(given)
        self.policies: dict[str, Policy] = {}
        self.assumed_versions: dict[str, str] = {}
        self.components: dict[str, str] = {}
        """Each name and alias of a component, with the name that it stands for."""
        self.rule_files: dict[str, PolicyFile] = {}
        """The id of each rule, with the file that holds it."""
        self._built: dict[tuple[PolicyFile, Route], list[Rule]] = {}
        self._own_kinds = {f.head["name"] for f in files if "kinds" in f.head and not f.is_built_in}
        for file in self.files:
            self._add(file)
        for component in filter(None, (file.head.get("component") for file in files)):
            self.components.setdefault(component, component)
        for file in self.files:
            policy = self.policies[file.head["name"]]
            for used in filter(None, map(self.policies.get, file.head.get("uses", ()))):
                policy.uses.append(used)
                policy.let_sources = used.let_sources | policy.let_sources
                policy.functions = used.functions | policy.functions

    @cached_property
    def places(self) -> list[Place]:
        return [
            build_place(part, place, self.policies[file.head["name"]])
            for file in self.files
            for part, places in file.head.get("parts", {}).items()
            for place in places
        ]

    @cached_property
    def selectors(self) -> list[Selector]:
        """Those of all places, rules and defaults, each once."""
        of_files = (each for file in self.files for own in file.selectors.values() for each in own)
        return list(dict.fromkeys([*(place.selector for place in self.places), *of_files]))

    @cached_property
    def kinds(self) -> list[KindDeclaration]:
        return [
            KindDeclaration(
                api_version,
                kind["kind"],
                kind.get("plural"),
                kind.get("scope") != "Cluster",
                file.head["name"],
                kind["schema"],
                file.folder,
                file.name,
            )
            for file in self.files
            for kind in file.head.get("kinds", ())
            for api_version in as_tuple(kind["apiVersion"])
        ]

    def conditions(self, key: str) -> list[Place]:
        """Return the `skip` or `recreate` entries, each with its reason in place of a part."""
        return [
            build_place(condition["reason"], condition, self.policies[file.head["name"]])
            for file in self.files
            for condition in file.head.get(key, ())
        ]

    def rules_in(self, file: PolicyFile, route: Route = ("rules",)) -> list[Rule]:
        """Return the rules of one list: the file's own, its `defaults`, or an upgrade record's."""
        if (file, route) not in self._built:
            policy, value = self.policies[file.head["name"]], file.value
            written = (
                default_entries(value) if route == ("defaults",) else rule_entries(value, route)
            )
            rules = (build_rule(entry, file, policy) for entry in written)
            self._built[file, route] = [r for r in rules if self.rule_files.get(r.id, file) is file]
        return self._built[file, route]

    def is_packaged(self, kind: Kind) -> bool:
        """Whether a kind's schema comes with policycheck, as opposed to from the user."""
        return kind.is_built_in or (kind.owner != "crd" and kind.owner not in self._own_kinds)

    def is_enabled(self, rule_id: str) -> bool:
        return bool(self.rule_files[rule_id].head["enabled"][rule_id.partition("/")[2]])

    def _add(self, file: PolicyFile) -> None:
        head = file.head
        name = head["name"]
        policy = self.policies.get(name) or self.policies.setdefault(name, Policy(name))
        for key, param in head.get("params", {}).items():
            policy.params[key] = _default_of(param)
        for key, source in head.get("let", {}).items():
            policy.let_sources[key] = cel_source(source)
        for key, function in head.get("functions", {}).items():
            parameters = tuple(function.get("params", ()))
            policy.functions[key] = Definition(parameters, cel_source(function["body"]))
        self.assumed_versions.update(head.get("versions", {}))
        for required in (*head.get("versions", ()), *head["requires"]):
            self.components.setdefault(required, required)
        if component := head.get("component"):
            names = (component, *head.get("aliases", ()))
            if file in self.record_files:  # a record under any name replaces the component's
                component = next(filter(None, map(self.components.get, names)), component)
            self.components.update(dict.fromkeys(names, component))
        self.rule_files.update((f"{name}/{rule_id}", file) for rule_id in head["enabled"])


def load_library(paths: Iterable[str] = ()) -> Library:
    """Raises PolicyError and UsageError."""
    return library_of(user_files(paths))


def library_of(stored: Sequence[PolicySource]) -> Library:
    packs = _packs()
    if not stored:
        return Library(packs.files)
    own = load(stored, lambda files: _verify(files, packs.files), packs.digest)
    return Library([*packs.files, *own.files], own.given)


@cache
def _packs() -> Loaded:
    return load(built_in_files(), lambda files: _verify(files, []))


def _verify(files: list[PolicyFile], beside: list[PolicyFile]) -> None:
    from policycheck.engine.policy.references import faults_of_reference

    library = Library([*beside, *files])
    own = [file for file in files if file.head["kind"] != FOREIGN_RECORDS]
    if faults := set(faults_of_reference(own, library.policies, library.places)):
        raise PolicyError(sorted(faults, key=lambda fault: fault[:4]))


def _default_of(param: Value) -> Value:
    is_described = type(param) is dict and "default" in param
    return (
        param["default"] if is_described and param.keys() <= {"default", "description"} else param
    )
