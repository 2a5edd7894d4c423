"""`policycheck eval`."""

import json
import re
from collections.abc import Collection, Iterator, Sequence

import click

from policycheck.engine.cel.analysis import called_functions, free_variables, is_known_function
from policycheck.engine.cel.checker import check
from policycheck.engine.cel.compiler import compile_expression
from policycheck.engine.cel.environment import Activation, Dialect, Environment, Evaluator
from policycheck.engine.cel.errors import CelError, with_caret
from policycheck.engine.cel.types import DYN
from policycheck.engine.cel.values import to_json
from policycheck.engine.check.checker import Checker
from policycheck.engine.commands import options
from policycheck.engine.documents.files import read_sources
from policycheck.engine.documents.index import is_object
from policycheck.engine.documents.secrets import (
    MASK,
    hidden_texts,
    masked,
    may_hold_secret,
    without_quotations,
)
from policycheck.engine.documents.source import ReadError, Source
from policycheck.engine.documents.splitting import Document, Manifest, manifests_in, split
from policycheck.engine.model.errors import UsageError
from policycheck.engine.model.route import Value
from policycheck.engine.model.wording import printable
from policycheck.engine.policy.library import load_library
from policycheck.engine.policy.model import Policy
from policycheck.engine.policy.variables import POLICY_VARIABLES
from policycheck.engine.workspace.texts import workspace_of


class _TakesNegatives(click.Command):
    """Reads `-7 / 2` as the expression, and not as options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and re.match(r"-+[^-a-z]|-+[a-z]\w*[.( ]", args[0]):
            args = [f" {args[0]}", *args[1:]]
        return super().parse_args(ctx, args)


@click.command("eval", cls=_TakesNegatives)
@click.argument("expression", metavar="EXPR")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH...]")
@click.option(
    "--dialect",
    type=click.Choice(["policy", "kubernetes"]),
    default="policy",
    help="kubernetes refuses what the API server would. [default: policy]",
)
@click.option(
    "--stored",
    is_flag=True,
    help="Give objects as rules see them: with defaults, and with objects() and lookup().",
)
@options.policy_option
@options.param_option
def command(
    expression: str,
    paths: tuple[str, ...],
    dialect: Dialect,
    stored: bool,
    policies: tuple[str, ...],
    params: tuple[str, ...],
) -> None:
    """Print the value of a CEL expression as JSON: a line for each manifest, which is `object`."""
    if policies or params or stored:
        checker = Checker(load_library(policies), options.options_from(params=params))
        policy, stored = _joined(checker), True
        names = [*(POLICY_VARIABLES if paths else ["params"]), *policy.let_sources]
        evaluate = _compiled(
            expression, policy.environment if policies else Environment(dialect), names
        )
        alone = next(
            _as_stored(checker, policy, [], [Manifest(None, Document(Source("", ""), 0, 0))])
        )
    else:
        evaluate, alone = (
            _compiled(expression, Environment(dialect), ["object"] if paths else []),
            {},
        )
    if not paths:
        raise click.exceptions.Exit(int(not _show(evaluate, expression, alone, "")))
    sources = read_sources(paths)
    found = list(_manifests(sources))
    if not found:
        raise UsageError(f"there is no manifest in {', '.join(paths)}")
    manifests = [each for each in found if each]
    activations = (
        _as_stored(checker, policy, sources, manifests) if stored else _as_written(manifests)
    )
    # With --stored, `lookup` reaches the Secrets of other documents.
    anywhere = hidden_texts(*(each.value for each in manifests)) if stored else set()
    shown = [
        _show(
            evaluate,
            expression,
            activation,
            _place(manifest),
            anywhere or hidden_texts(manifest.value),
        )
        for manifest, activation in zip(manifests, activations, strict=True)
    ]
    raise click.exceptions.Exit(int(not all(found) or not all(shown)))


def _compiled(source: str, env: Environment, variables: Sequence[str]) -> Evaluator:
    """Refuse what a policy file or the server would refuse on loading."""
    try:
        unknown = free_variables(source, env).keys() - variables
        knows_all = all(is_known_function(name, env) for name in called_functions(source, env))
        if unknown or not knows_all or env.dialect != "policy":
            for message, offset, hint in check(source, env, dict.fromkeys(variables, DYN)).faults:
                if "object" in unknown and source.startswith("object", offset):
                    hint = "give a PATH after the expression"
                raise CelError(message, hint, offset)
        return compile_expression(source, env)
    except CelError as error:
        raise UsageError("\n".join(_explained(error, source))) from None


def _manifests(sources: Sequence[Source]) -> Iterator[Manifest | None]:
    """Yield None for a document that does not parse, after saying so."""
    for source in sources:
        for document in split(source):
            try:
                yield from manifests_in(document.parse().value, document)
            except ReadError as error:
                line, column = source.position(document.start + error.offset)
                is_secret = may_hold_secret(document.text)
                message = without_quotations(error.message) if is_secret else error.message
                _complain(f"{source.name}:{line}:{column}: error: {message}")
                yield None


def _as_written(manifests: Sequence[Manifest]) -> Iterator[Activation]:
    return ({"object": manifest.value} for manifest in manifests)


def _joined(checker: Checker) -> Policy:
    """Return one policy with the params, `let` values and functions of all that are given."""
    library, joined = checker.library, Policy("")
    for name in dict.fromkeys(file.spec.name for file in library.files if not file.is_built_in):
        policy = library.policies[name]
        joined.params |= checker.settings.params_of(policy)
        joined.let_sources |= policy.let_sources
        joined.functions |= policy.functions
    return joined


def _as_stored(
    checker: Checker, policy: Policy, sources: Sequence[Source], manifests: Sequence[Manifest]
) -> Iterator[Activation]:
    ((_, members),) = checker.object_sets(workspace_of(sources))
    for manifest in manifests:
        if is_object(manifest.value):
            subject = members.store(manifest).subject
        else:
            subject = members.as_document(manifest).subject
        yield subject.policy_scope(policy)


def _place(manifest: Manifest) -> str:
    source, start = manifest.document.source, manifest.document.start
    text = manifest.document.text
    line = source.position(start + len(text) - len(text.lstrip())).line
    items = "".join(f"items[{step}]: " for step in manifest.route[1::2])
    return f"{source.name}:{line}: {items}"


def _show(
    evaluate: Evaluator,
    source: str,
    activation: Activation,
    place: str,
    hidden: Collection[str] = (),
) -> bool:
    try:
        text = json.dumps(_masked(to_json(evaluate(activation)), hidden), ensure_ascii=False)
    except CelError as error:
        first, *rest = (masked(line, hidden) for line in _explained(error, source))
        _complain(f"{place}error: {first}", *rest)
        return False
    if not text.isprintable():
        text = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
    click.echo(text)
    return True


def _masked(value: Value, hidden: Collection[str]) -> Value:
    if not hidden:
        return value
    if type(value) is dict:
        return {key: _masked(inner, hidden) for key, inner in value.items()}
    if type(value) is list:
        return [_masked(inner, hidden) for inner in value]
    if type(value) is str:
        return masked(value, hidden)
    return MASK if type(value) in (int, float) and str(value) in hidden else value


def _explained(error: CelError, source: str) -> list[str]:
    lines = [error.message]
    if error.offset is not None:
        lines += (f"  | {line}" for line in with_caret(source, error.offset).split("\n"))
    return [*lines, f"  help: {error.hint}"] if error.hint else lines


def _complain(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)), err=True)
