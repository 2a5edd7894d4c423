"""A repository's `.policycheck.yaml`. It names files and settings, and never runs anything."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from policycheck.engine.documents.files import STDIN, read_bytes
from policycheck.engine.documents.scalars import POLICY_WORDS
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.cache import cached
from policycheck.engine.model.errors import PolicyError, UsageError
from policycheck.engine.model.globs import is_listed
from policycheck.engine.model.route import Route, Value, items_at
from policycheck.engine.policy.data import DataFile, Read, parse_or_fault
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.selectors import as_tuple
from policycheck.engine.policy.settings import Options, Settings, names_rule

CONFIG_NAMES = (".policycheck.yaml", ".policycheck.yml")


class SetConfig(NamedTuple):
    paths: Sequence[str] = ()
    components: Mapping[str, str] = {}
    gates: Mapping[str, bool] = {}
    apply: str | None = None
    policies: Sequence[str] = ()


class Config:
    """Its paths and globs count from its folder. Raises PolicyError and UsageError."""

    def __init__(self, name: str | None = None, read: Read = read_bytes) -> None:
        self.name = name
        content = read(name) if name else b""
        self._source = Source(name or "", decode(content))
        self.folder = os.path.dirname(os.path.abspath(name or "."))
        self.value: dict[str, Value] = {}
        if name:
            self.value = cached("config", content, self._read)

    @property
    def policies(self) -> list[str]:
        return self._existing("policies")

    @property
    def catalogs(self) -> list[str] | None:
        """Folders and addresses, or None for the usual ones."""
        return self._existing("catalogs") if "catalogs" in self.value else None

    @property
    def store(self) -> str | None:
        if "store" not in self.value:
            return None
        folder = os.path.realpath(self.folder)
        path = os.path.realpath(os.path.join(folder, self.value["store"]))
        if not path.startswith(os.path.join(folder, "")) or ".git" in path[len(folder) :].split(
            os.sep
        ):
            raise self.error(("store",), "the store must be a folder under that of the config")
        return path

    @property
    def baseline(self) -> str | None:
        return self.path(self.value["baseline"]) if "baseline" in self.value else None

    def path(self, written: str) -> str:
        return os.path.relpath(os.path.join(self.folder, written))

    def excludes(self, name: str) -> bool:
        return self._fits(self.value.get("exclude", ()), name)

    def set_of(self, name: str) -> str | None:
        """Return the first set that lists a file or a folder."""
        return next((key for key, each in self.sets.items() if self._fits(each.paths, name)), None)

    @cached_property
    def sets(self) -> dict[str, SetConfig]:
        return {
            name: SetConfig(
                as_tuple(each["paths"]),
                each.get("components", {}),
                each.get("featureGates", {}),
                each.get("apply"),
                self._existing("sets", name, "policies"),
            )
            if type(each) is dict
            else SetConfig(as_tuple(each))
            for name, each in self.value.get("sets", {}).items()
        }

    def severity(self, rule: str, file: str | None) -> str | None:
        """Return what the last entry that fits says, which may be `off`. No `paths` fit None."""
        for entry in reversed(self.value.get("severities", ())):
            if any(names_rule(each, rule) for each in as_tuple(entry.get("rules", "*"))) and (
                "paths" not in entry or (file and self._fits(as_tuple(entry["paths"]), file))
            ):
                return str(entry["severity"])
        return None

    def beneath(self, flags: Options, library: Library) -> Options:
        """Return the config's options, with the command line's on top."""
        for route, alone in self._options_singly():
            try:
                Settings(library, alone)
            except UsageError as error:
                raise self.error(route, str(error).removeprefix("--")) from None
        value = self.value
        selected = [each for each in value.get("ignore", ()) if each not in flags.select]
        return flags._replace(
            select=flags.select or value.get("select", ()),
            enable=[*(() if flags.select else value.get("enable", ())), *flags.enable],
            ignore=[*(each for each in selected if each not in flags.enable), *flags.ignore],
            params={**value.get("params", {}), **flags.params},
            default_components=value.get("components", {}),
            default_gates=value.get("featureGates", {}),
            default_apply=value.get("apply"),
            builtin=flags.builtin and value.get("builtin", True),
        )

    def _options_singly(self) -> Iterator[tuple[Route, Options]]:
        for name, value in self.value.get("params", {}).items():
            yield ("params", name), Options(params={name: value})
        for name, version in self.value.get("components", {}).items():
            yield ("components", name), Options(components={name: version})
        yield ("featureGates",), Options(gates=self.value.get("featureGates", {}))
        for set_name, each in self.sets.items():
            yield ("sets", set_name, "featureGates"), Options(gates=each.gates)
            for name, version in each.components.items():
                yield ("sets", set_name, "components", name), Options(components={name: version})
        for key in ("select", "enable", "ignore"):
            for index, pattern in enumerate(self.value.get(key, ())):
                yield (key, index), Options()._replace(**{key: [pattern]})  # type: ignore[arg-type]
        for index, entry in enumerate(self.value.get("severities", ())):
            yield ("severities", index, "rules"), Options(select=as_tuple(entry.get("rules")))

    def _existing(self, *route: str) -> list[str]:
        paths = [e if "://" in e else self.path(e) for e in items_at(self.value, *route)]
        for index, path in enumerate(paths):
            if not (os.path.exists(path) or ("://" in path and route == ("catalogs",))):
                raise self.error((*route, index), f"{path}: no such file or folder")
        return paths

    def _fits(self, patterns: Sequence[str], name: str) -> bool:
        if not patterns:
            return False
        path = os.path.abspath(name).removeprefix(self.folder.rstrip(os.sep) + os.sep)
        return is_listed(patterns, path.replace(os.sep, "/"))

    def _files(self) -> list[DataFile]:
        files = [DataFile.of(e, parse_or_fault(e, POLICY_WORDS)) for e in split(self._source)]
        return [file for file in files if file.value is not None]

    def _read(self) -> Value:
        from policycheck.engine.policy.form import faults_against

        if not (files := self._files()):
            return {}
        faults = faults_against("config.json", files[0])
        faults += [file.fault((), "a config is one document") for file in files[1:]]
        if faults:
            raise PolicyError([fault._replace(rule="config/invalid") for fault in faults])
        return files[0].value

    def error(self, route: Route, message: str) -> PolicyError:
        return PolicyError([self._files()[0].fault(route, message, rule="config/invalid")])


def find_config(paths: Sequence[str]) -> Config:
    """Look upwards from what the paths have in common, and then from the working folder."""
    return Config(config_above(common_folder(paths)) or config_above(os.getcwd()))


def config_above(folder: str) -> str | None:
    """Return the config in an absolute folder or above it, as far as the repository's root."""
    while True:
        for name in CONFIG_NAMES:
            if os.path.isfile(path := os.path.join(folder, name)):
                return os.path.relpath(path)
        is_top = os.path.exists(os.path.join(folder, ".git"))
        if is_top or folder == (folder := os.path.dirname(folder)):
            return None


def common_folder(paths: Sequence[str]) -> str:
    places = [os.path.abspath(os.curdir if path == STDIN else path) for path in paths]
    common = os.path.commonpath(places or [os.getcwd()])
    return common if os.path.isdir(common) else os.path.dirname(common)
