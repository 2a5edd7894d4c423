"""Pin formats: which documents hold pins, and where. Every check asks, so saying no is cheap."""

import contextlib
import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase, translate
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from policycheck.engine.cel.environment import Environment
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.parser import export_trees, preload_trees
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest
from policycheck.engine.documents.templates import parse_templated
from policycheck.engine.model.cache import cached
from policycheck.engine.model.errors import Fault, PolicyError
from policycheck.engine.model.route import ABSENT, IntoYaml, Route, Value, value_at
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.expressions import Expression
from policycheck.engine.policy.files import PolicyFile
from policycheck.engine.policy.library import Library
from policycheck.engine.policy.paths import TextError, parse_path
from policycheck.engine.policy.selectors import as_tuple

_CEL_KEYS: tuple[Route, ...] = (
    ("when",),
    ("name",),
    ("release",),
    ("namespace",),
    ("refers", "name"),
    ("refers", "namespace"),
)
_VARIABLES = ("self", "parent", "key", "object")
_COLON = r"""["']?\s*:"""
_KIND = rf"""kind{_COLON}\s*(?:[&!]\S*\s+)*["']?"""
_ANY_KIND = re.compile(rf"{_KIND}(\w+)")
_LONGEST_SPEC = 5000
_RULE = "record/pin-format"


class PinSelector(NamedTuple):
    api_versions: tuple[str, ...]
    kinds: tuple[str, ...]
    files: tuple[str, ...]
    keys: tuple[str, ...]
    item_keys: tuple[str, ...]

    def may_take(self, file_name: str, text: str, kinds: set[str]) -> bool:
        """Whether a file or a document is worth parsing, going by its text."""
        return (
            (not self.kinds or not kinds.isdisjoint(self.kinds))
            and self._takes_file(file_name)
            and all(key in text for key in self.keys + self.item_keys)
            and all(_has_top_key(text, key) for key in self.keys)
            and (not self.item_keys or _is_list(text))
        )

    def takes(self, file_name: str, value: Value) -> bool:
        if not self._takes_file(file_name):
            return False
        if self.item_keys:
            return type(value) is list and all(_has_keys(item, self.item_keys) for item in value)
        if not _has_keys(value, self.keys):
            return False
        if self.api_versions and not _any_matches(self.api_versions, value.get("apiVersion")):
            return False
        if self.kinds:
            return value.get("kind") in self.kinds
        return bool(self.files) or "kind" not in value

    def _takes_file(self, file_name: str) -> bool:
        return not self.files or _any_matches(self.files, file_name)


class PinFormat:
    def __init__(self, written: Value, file: PolicyFile, library: Library) -> None:
        self.written, self.id = written, written["id"]
        self._policy = library.policies[file.spec.name]
        self.selectors = [
            PinSelector(
                *(as_tuple(each.get(k)) for k in ("apiVersion", "kind", "files", "keys", "items"))
            )
            for each in as_tuple(written["match"])
        ]

    def takes(self, file_name: str, value: Value) -> bool:
        return any(selector.takes(file_name, value) for selector in self.selectors)

    @cached_property
    def expressions(self) -> dict[Route, Expression]:
        _preload(self.written)
        environment = self._policy.environment
        return {key: Expression(text, environment) for key, text in _cel_of(self.written)}


class Formats:
    """A user's format replaces a built-in one of the same id."""

    def __init__(self, library: Library) -> None:
        self.library = library
        by_id = {
            written["id"]: PinFormat(written, file, library)
            for file in library.pin_files
            for written in file.value["pins"]
        }
        self.all = list(by_id.values())
        selectors = list(dict.fromkeys(e for each in self.all for e in each.selectors))
        self._selectors = selectors
        self._taking = WeakKeyDictionary[Source, list[PinFormat]]()
        self.file_names = tuple(dict.fromkeys(name for each in selectors for name in each.files))
        self.is_named = re.compile("|".join(map(translate, self.file_names)) or "(?!)").match
        unnamed = [each for each in selectors if not each.files]
        keys = {
            max(each.keys + each.item_keys, key=len, default="")
            for each in unnamed
            if not each.kinds
        }
        # Each pattern starts with plain text, which is what makes a search fast.
        patterns = {key: r"{0}(?<![\w./-]{0}){1}".format(re.escape(key), _COLON) for key in keys}
        self._telltales = [(key, re.compile(pattern)) for key, pattern in patterns.items()]
        if kinds := "|".join({re.escape(kind) for each in unnamed for kind in each.kinds}):
            self._telltales.append(("kind", re.compile(f"{_KIND}(?:{kinds})")))

        self.tags = {
            *(kind for each in unnamed for kind in each.kinds),
            *(f"{key}:" for key in keys),
        }
        """A file with pins has one of these in the index of files, or one of `file_names`."""
        names = "|".join(rf"{e}(?<![\w.-]{e})" for e in map(re.escape, library.components))
        self.names_component = re.compile(rf"(?:{names})(?![\w.])").search
        self._of_one_component = {
            each for each in self.all if self.names_component(str(each.written.get("name")))
        }

    @property
    def stamp(self) -> str:
        """Formats with the same one give the same answers."""
        return json.dumps([[each.written for each in self.all], list(self.library.components)])

    def may_pin_known(self, source: Source) -> bool:
        """Whether it may pin a known component, which it or its format names."""
        formats = self.that_may_take(source)
        is_of_one = not self._of_one_component.isdisjoint(formats)
        return is_of_one or bool(formats and self.names_component(source.text))

    def is_pin_file(self, manifest: Manifest) -> bool:
        """Whether a document that is no Kubernetes object is in a pin format."""
        name = manifest.document.source.file_name
        return any(each.takes(name, manifest.value) for each in self.all)

    def is_template(self, document: Document) -> bool:
        """Whether a document that does not parse is a pin file with templates, and no manifest."""
        if "{{" not in document.text or not self.that_may_take(document.source):
            return False
        try:
            value = parse_templated(document)[0]
        except ReadError:
            return False
        return not is_object(value) and self.is_pin_file(Manifest(value, document))

    def that_may_take(self, source: Source) -> list[PinFormat]:
        if source not in self._taking:
            name, text = source.file_name, source.text
            signs = (pattern.search(text) for word, pattern in self._telltales if word in text)
            is_likely = self.is_named(name) or any(signs)
            self._taking[source] = self.for_text(name, text) if is_likely else []
        return self._taking[source]

    def for_text(self, file_name: str, text: str) -> list[PinFormat]:
        kinds = _own_kinds(text)
        fitting = {each for each in self._selectors if each.may_take(file_name, text, kinds)}
        return (
            [each for each in self.all if not fitting.isdisjoint(each.selectors)] if fitting else []
        )

    def require_sound(self) -> None:
        """Raises PolicyError."""
        if faults := sorted(self.faults(), key=lambda fault: fault[:4]):
            raise PolicyError(faults)

    def faults(self) -> Iterator[Fault]:
        for file in self.library.pin_files:
            if not file.is_built_in:
                yield from format_faults(file, self.library)


def format_faults(file: PolicyFile, library: Library) -> Iterator[Fault]:
    """Yield what the schema of a policy file cannot tell about its `pins`."""
    ids = {written["id"] for each in library.pin_files for written in each.value["pins"]}
    environment = library.policies[file.spec.name].environment
    for index, written in enumerate(file.value["pins"]):
        here = ("pins", index)
        with contextlib.suppress(CelError):
            _preload(written)
        for key, source in _cel_of(written):
            for message, advice, at in _cel_faults(source, environment):
                yield file.fault((*here, *key), message, advice, _RULE, offset=at)
        for name in ("at", "version", "records"):
            for number, text in enumerate(as_tuple(written.get(name))):
                route = (*here, name, number) if type(written[name]) is list else (*here, name)
                try:
                    if any(isinstance(step, IntoYaml) for step in parse_path(text)):
                        raise TextError("a pin cannot stand inside a string", 0)
                except TextError as error:
                    yield file.fault(route, str(error), None, _RULE, offset=error.offset)
        if (rival := written.get("yieldsTo")) and rival not in ids:
            message = f'there is no pin format "{rival}"'
            yield file.fault((*here, "yieldsTo"), message, did_you_mean(rival, ids), _RULE)


def _cel_faults(source: str, env: Environment) -> Iterator[tuple[str, str | None, int | None]]:
    from policycheck.engine.cel import analysis

    try:
        variables = analysis.free_variables(source, env)
    except CelError as error:
        yield f"bad CEL: {error.message}", error.hint, error.offset
        return
    for name in variables.keys() - _VARIABLES:
        yield (
            f'there is no variable "{name}"',
            f"There are {', '.join(_VARIABLES)}.",
            variables[name],
        )
    for name, at in analysis.called_functions(source, env).items():
        if not analysis.is_known_function(name, env):
            guess = did_you_mean(name, analysis.known_functions(env))
            yield f'there is no function "{name}"', guess, at


def _preload(written: Value) -> None:
    """Take the parse trees from the cache, since loading the parser is slow."""
    sources = [text for _, text in _cel_of(written)]
    preload_trees(cached("pins", json.dumps(sources).encode(), lambda: export_trees(sources)))


def _cel_of(written: Value) -> list[tuple[Route, str]]:
    return [(key, text) for key in _CEL_KEYS if (text := value_at(written, key)) is not ABSENT]


def _any_matches(patterns: tuple[str, ...], text: Value) -> bool:
    return type(text) is str and any(fnmatchcase(text, pattern) for pattern in patterns)


def _has_keys(value: Value, keys: tuple[str, ...]) -> bool:
    return type(value) is dict and all(key in value for key in keys)


def _own_kinds(text: str) -> set[str]:
    found = (each for each in _ANY_KIND.finditer(text) if not _is_reference(text, each.start()))
    return {name for each in found for name in (each[1], each[1].removesuffix("List"))}


def _is_reference(text: str, at: int) -> bool:
    """Whether a key is indented below its document's `spec`, and so names another object."""
    spec = text.rfind("\nspec:", max(at - _LONGEST_SPEC, 0), at)
    return spec >= 0 and text[at - 1] == " " and text.find("\n---", spec, at) < 0


def _has_top_key(text: str, key: str) -> bool:
    """Whether a key is unindented, quoted as in JSON, or in a flow mapping."""
    word = re.escape(key)
    before = (
        text[max(each.start() - 80, 0) : each.start()] for each in re.finditer(word + _COLON, text)
    )
    return any(e[-1:] in "\n\"'" or e.rstrip().endswith(("{", ",")) for e in before)


def _is_list(text: str) -> bool:
    return text.lstrip().startswith(("[", "- ")) or "\n[" in text or "\n- " in text
