"""What the user chose for one run: which rules, their params, and components' versions."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from policycheck.engine.documents.scalars import POLICY_WORDS
from policycheck.engine.documents.source import ReadError
from policycheck.engine.documents.values import parse_yaml
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.model.traits import trait
from policycheck.engine.model.versions import normal_version
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.own_rules import SCHEMA_RULES, ids_of_a_check

OPEN_FAMILIES = ("crd", "admission", "upgrade")
"""The ids under these names come from the inputs, so they cannot be listed beforehand."""

_TYPE_NAMES = {bool: "true or false", int: "a number", float: "a number", dict: "a mapping"}


class Options(NamedTuple):
    select: Sequence[str] = ()
    enable: Sequence[str] = ()
    ignore: Sequence[str] = ()
    params: Mapping[str, Value] = {}
    """A text is read as on the command line."""
    components: Mapping[str, str] = {}
    builtin: bool = True
    default_components: Mapping[str, str] = {}
    """The config's, before which go those of a set and then `components`."""
    gates: Mapping[str, bool] = {}
    default_gates: Mapping[str, bool] = {}
    apply: str | None = None
    default_apply: str | None = None


class Settings:
    """Options, checked against a library. Raises UsageError."""

    def __init__(self, library: Library, options: Options) -> None:
        self.library, self.options = library, options
        self.stated_versions = self.versions_with({})
        self.gates_with({})
        self.assumed_versions = {
            name: normal_version(text) or text for name, text in library.assumed_versions.items()
        }
        self._params: dict[str, dict[str, Value]] = {}
        self._set: dict[str, dict[str, Value]] = {}
        for name, value in options.params.items():
            self._set_param(name, value)
        self._wanted: dict[tuple[str, bool], bool] = {}
        self._turned_on: set[str] = set()
        for pattern in options.ignore:
            self._ids_named(pattern, "--ignore")
        for pattern in options.enable:
            self._turned_on.update(self._ids_named(pattern, "--enable"))
        for pattern in options.select:
            # Selecting a pack does not turn on the advice that it keeps off.
            named = self._ids_named(pattern, "--select")
            if not any(map(self._is_on_by_default, named)):
                self._turned_on.update(named)

    def versions_with(self, of_set: Mapping[str, str]) -> dict[str, str]:
        """Return the stated versions, given those that the config has for one set."""
        stated = (self.options.default_components, of_set, self.options.components)
        return dict(self._version(*each) for versions in stated for each in versions.items())

    def gates_with(self, of_set: Mapping[str, bool]) -> dict[str, bool]:
        """Most gates decide nothing here, so only a near miss of one that does is refused."""
        gates, known = (
            {**self.options.default_gates, **of_set, **self.options.gates},
            trait("gatesOnSince"),
        )
        for name in gates.keys() - known:
            if guess := did_you_mean(name, known):
                raise UsageError(f'--feature-gate: there is no gate "{name}"; {guess}')
        return gates

    def wants(self, rule_id: str, is_built_in: bool = False) -> bool:
        key = (rule_id, is_built_in)
        if key not in self._wanted:
            self._wanted[key] = self._wants(rule_id, is_built_in)
        return self._wanted[key]

    def ignores(self, rule_id: str) -> bool:
        return any(names_rule(pattern, rule_id) for pattern in self.options.ignore)

    def params_of(self, policy: Policy) -> dict[str, Value]:
        if policy.name not in self._params:
            merged = self._params[policy.name] = {}
            for each in (*policy.uses, policy):
                merged.update(each.params | self._set.get(each.name, {}))
        return self._params[policy.name]

    def knowledge(self, name: str) -> Value:
        """Return a param of the `repository` pack, which tells how repositories are laid out."""
        return self.params_of(self.library.policies["repository"])[name]

    def _wants(self, rule_id: str, is_built_in: bool) -> bool:
        options = self.options
        if self.ignores(rule_id):
            return False
        if rule_id in self._turned_on:
            return True
        if (is_built_in and not options.builtin) or not self._is_on_by_default(rule_id):
            return False
        return not options.select or any(names_rule(each, rule_id) for each in options.select)

    def _is_on_by_default(self, rule_id: str) -> bool:
        return rule_id not in self.library.rule_files or self.library.is_enabled(rule_id)

    def _ids_named(self, pattern: str, option: str) -> list[str]:
        ids = known_rule_ids(self.library)
        named = [each for each in ids if names_rule(pattern, each)]
        if not named and pattern.partition("/")[0] not in OPEN_FAMILIES:
            same_name = [each for each in ids if each.partition("/")[2] == pattern]
            names = {*ids, *self.library.policies}
            guess = f'did you mean "{same_name[0]}"?' if same_name else did_you_mean(pattern, names)
            raise UsageError(_with(f'{option}: there is no rule or policy "{pattern}"', guess))
        return named

    def _version(self, name: str, version: str) -> tuple[str, str]:
        known = self.library.components
        if name not in known:
            advice = did_you_mean(name, known) or f"there are: {_listed(known.values())}"
            raise UsageError(_with(f'--component: no policy knows "{name}"', advice))
        if not (normal := normal_version(version)):
            raise UsageError(f'--component {name}: "{version}" is not a version such as 1.2.3')
        return known[name], normal

    def _set_param(self, name: str, value: Value) -> None:
        policies = self.library.policies.values()
        known = {f"{p.name}.{key}": (p, key) for p in policies for key in p.params}
        named = [known[name]] if name in known else [e for e in known.values() if e[1] == name]
        if not named:
            advice = did_you_mean(name, [*known, *(key for _, key in known.values())])
            raise UsageError(_with(f'--param: no policy has the param "{name}"', advice))
        for policy, key in named:
            self._set.setdefault(policy.name, {})[key] = _like(policy.params[key], value, name)


def known_rule_ids(library: Library) -> list[str]:
    owners = {"kubernetes", "crd", *(kind.owner for kind in library.kinds)}
    of_schemas = (f"{owner}/{name}" for owner in sorted(owners) for name in SCHEMA_RULES)
    return [*library.rule_files, *ids_of_a_check(), *of_schemas]


def names_rule(pattern: str, rule_id: str) -> bool:
    """A pattern is a rule's id or a policy's name, and may hold `*`."""
    return fnmatchcase(rule_id, pattern) or fnmatchcase(rule_id.partition("/")[0], pattern)


def _like(default: Value, value: Value, name: str) -> Value:
    """Read a param's value so that it has the type of the default."""
    if type(value) is str and type(default) is list and not value.startswith("["):
        items = [item.strip() for item in value.split(",") if item.strip()]
        return [_like(default[0], item, name) for item in items] if default else items
    if type(value) is str and type(default) is not str:
        try:
            value = parse_yaml(value, POLICY_WORDS).value
        except ReadError as error:
            raise UsageError(f"--param {name}: {error.message}") from None
    if type(default) is str and type(value) in (int, float):
        return str(value)
    if (
        default is None
        or type(value) is type(default)
        or {type(value), type(default)} == {int, float}
    ):
        return value
    wanted = _TYPE_NAMES.get(type(default), "a list" if type(default) is list else "text")
    raise UsageError(f"--param {name}: the value must be {wanted}")


def _with(message: str, advice: str | None) -> str:
    return f"{message}; {advice}" if advice else message


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names)))
