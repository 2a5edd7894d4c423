"""The functions that `policycheck` offers to Python programs."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict, Unpack

from policycheck.engine.check.checker import Checker
from policycheck.engine.check.run import Run
from policycheck.engine.documents.source import Source, decode
from policycheck.engine.model.errors import PolicycheckError, PolicyError, UsageError
from policycheck.engine.model.report import Report, Resource, Violation
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.settings import Options
from policycheck.engine.workspace.request import Request
from policycheck.engine.workspace.texts import workspace_of

__all__ = [
    "PolicyError",
    "PolicycheckError",
    "Report",
    "Resource",
    "UsageError",
    "Violation",
    "check",
    "check_text",
]

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Choices(TypedDict, total=False):
    """The command's options of the same names. `builtin=False` is `--no-builtin`."""

    policies: Paths
    select: str | Iterable[str]
    enable: str | Iterable[str]
    ignore: str | Iterable[str]
    params: Mapping[str, Any]
    components: Mapping[str, str]
    builtin: bool
    feature_gates: Mapping[str, bool]
    apply: Literal["client", "server", "replace"]


def check(
    paths: Paths,
    *,
    old: Paths = (),
    base: str | None = None,
    config: bool | str | os.PathLike[str] = True,
    **choices: Unpack[Choices],
) -> Report:
    """Check files and folders. Raises PolicycheckError if the job cannot be done.

    `config` is a config file, or whether to look for one.
    """
    names, options = _texts(paths), _options(choices)
    if not names:
        raise UsageError("there is no path to check")
    request = Request(
        paths=names,
        config=config if isinstance(config, bool) else os.fspath(config or "") or False,
        options=options,
        policies=_texts(choices.get("policies", ())),
        old=_texts(old),
        base=base,
    )
    return Run(request).report()


def check_text(
    text: str, *, old: str | None = None, name: str = "<text>", **choices: Unpack[Choices]
) -> Report:
    """Check YAML or JSON text, as the file `name`. `old` is the text of the stored objects."""

    def source(content: str) -> Source:
        return Source(name, decode(content.encode(errors="surrogatepass")))

    checker = Checker(load_library(_texts(choices.get("policies", ()))), _options(choices))
    return checker.check(workspace_of([source(text)], [] if old is None else [source(old)]))


def _options(choices: Choices) -> Options:
    if unknown := choices.keys() - Choices.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return Options(
        select=_rules(choices.get("select", ())),
        enable=_rules(choices.get("enable", ())),
        ignore=_rules(choices.get("ignore", ())),
        params=choices.get("params", {}),
        components=choices.get("components", {}),
        gates=choices.get("feature_gates", {}),
        apply=choices.get("apply"),
        builtin=choices.get("builtin", True),
    )


def _rules(one_or_many: str | Iterable[str]) -> list[str]:
    return [name.strip() for each in _texts(one_or_many) for name in each.split(",")]


def _texts(one_or_many: Paths) -> list[str]:
    if isinstance(one_or_many, str | os.PathLike):
        return [os.fspath(one_or_many)]
    return [os.fspath(each) for each in one_or_many]
