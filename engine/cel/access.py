"""Compile variables, fields, indexes and optional chains.

Each closure tries plain dicts first, and leaves everything else to one general path.
"""

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.context import Context
from policycheck.engine.cel.environment import Activation, Evaluator
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.tree import Expr, excerpt
from policycheck.engine.cel.values import (
    LONG_TEXT,
    OPTIONAL_NONE,
    TYPE_NAMES,
    DefaultMap,
    Optional,
    Uint,
    described,
    map_key,
    optional_of,
    to_text,
    type_named,
)
from policycheck.engine.model.route import ABSENT, Value

ACCESS_KINDS = ("select", "select?", "index", "index?")


class Deferred:
    """A `cel.bind` value that has not been needed yet, or that failed."""

    __slots__ = ("error", "evaluate")

    def __init__(self, evaluate: Evaluator) -> None:
        self.evaluate = evaluate
        self.error: CelError | None = None


def compile_name(context: Context, node: Expr) -> Evaluator:
    key, lazy = context.key_of(node.value)

    def variable(a: Activation) -> Value:
        try:
            return a[key]
        except KeyError:
            return _undeclared(context, node, (), a)[0]

    def bound(a: Activation) -> Value:
        value = a[key]
        if type(value) is not Deferred:
            return value
        if value.error is None:
            try:
                result = a[key] = value.evaluate(a)
                return result
            except CelError as error:
                value.error = error
        raise value.error

    return bound if lazy else variable


def _undeclared(
    context: Context, root: Expr, fields: tuple[str, ...], a: Activation
) -> tuple[Value, int]:
    """Resolve a dotted variable or a type's name. Return it, and how many fields it took."""
    spend(20 + 10 * len(fields))
    for count in range(len(fields), -1, -1):
        name = ".".join((root.value.lstrip("."), *fields[:count]))
        if name in TYPE_NAMES:
            return type_named(TYPE_NAMES[name]), count
        if name in a:
            return a[name], count
    raise context.error(root, "no such variable")


def _field_of(node: Expr) -> str | None:
    """Return the key of `.key` or `['key']`, optional or not."""
    if node.kind in ("select", "select?"):
        return str(node.value)
    if node.kind in ("index", "index?"):
        key = node.children[1]
        if key.kind == "literal" and type(key.value) is str and len(key.value) <= LONG_TEXT:
            return key.value
    return None


class _Chain:
    """A run of constant keys, and the `root` that it starts from."""

    def __init__(self, context: Context, node: Expr) -> None:
        self.context = context
        self.links: list[Expr] = []
        fields = []
        while (field := _field_of(node)) is not None:
            self.links.append(node)
            fields.append(field)
            node = node.children[0]
        self.links.reverse()
        self.fields = tuple(reversed(fields))
        self.root = node
        self.required = next((n for n, x in enumerate(self.links) if x.kind[-1] == "?"), None)
        key, lazy = context.key_of(node.value) if node.kind == "name" else ("", True)
        self.variable = None if lazy else key
        self.start = context.compile(node)
        context.steps += len(fields)

    def follow(self, value: Value, first: int = 0, count: int | None = None) -> Value:
        spend(5 * len(self.fields))
        for link, field in zip(self.links[first:count], self.fields[first:count], strict=True):
            value = _step(self.context, link, value, field)
        return value

    def from_variable(self, a: Activation, count: int | None = None) -> Value:
        try:
            value, first = a[self.variable or ""], 0
        except KeyError:
            value, first = _undeclared(self.context, self.root, self.fields[:count], a)
        return self.follow(value, first, count)


def _step(context: Context, node: Expr, container: Value, key: Value) -> Value:
    """Take one field or index. From an optional, or with `?`, the result is an optional."""
    if type(container) is Optional:
        return optional_of(_find(context, node, container.value, key))
    value = _find(context, node, container, key)
    if node.kind[-1] == "?":
        return optional_of(value)
    if value is ABSENT:
        raise _missing(context, node, container, key)
    return value


def _find(context: Context, node: Expr, container: Value, key: Value) -> Value:
    if isinstance(container, dict):
        held = map_key(key)
        if held is ABSENT:
            raise context.error(node, f"{described(key)} cannot be a map's key")
        return container[held] if type(container) is DefaultMap else container.get(held, ABSENT)
    if not isinstance(container, list):
        return ABSENT
    if type(key) in (int, Uint) or (type(key) is float and key.is_integer()):
        return container[int(key)] if 0 <= key < len(container) else ABSENT
    operand = excerpt(context.source, node.children[0])
    hint = "take one item with [0], or test each with .all(x, ...)"
    raise context.error(node, f"{operand} is a list, which {described(key)} cannot index", hint)


def _missing(context: Context, node: Expr, container: Value, key: Value) -> CelError:
    operand = excerpt(context.source, node.children[0])
    if isinstance(container, list):
        message = f"index {int(key)} is out of range for a list of {len(container)}"
        return context.error(node, message, f"test size({operand}) first, or index with [?...]")
    shown = to_text(key)[:80]
    message = f"no such key: {shown}"
    if not isinstance(container, dict):
        message += f", as {operand} is {described(container)}"
    if node.kind == "select":
        hint = f"guard it with has({operand}.{shown}), or write {operand}.?{shown}.orValue(...)"
    else:
        index = excerpt(context.source, node.children[1])
        hint = f"guard it with {index} in {operand}, or write {operand}[?{index}].orValue(...)"
    error = context.error(node, message, hint)
    error.missing_key, error.container = key, container
    return error


def compile_access(context: Context, node: Expr) -> Evaluator:
    """Compile a `select` or `index` node, optional or not."""
    if _field_of(node) is None:
        return _compile_index(context, node)
    chain = _Chain(context, node)
    if chain.required is None:
        return _required_fields(chain, len(chain.fields))
    find = _optional_fields(chain, ABSENT)

    def optional(a: Activation) -> Value:
        value = find(a)
        return OPTIONAL_NONE if value is ABSENT else Optional(value)

    return optional


def _required_fields(chain: _Chain, count: int) -> Evaluator:
    """Read the chain's first fields. A string key raises TypeError on all values but a dict."""
    start, key, fields = chain.start, chain.variable or "", chain.fields[:count]
    if not fields:
        return start

    def many(a: Activation) -> Value:
        try:
            value = a[key]
            for field in fields:
                value = value[field]
            return value
        except (KeyError, TypeError):
            pass
        return chain.from_variable(a, count)

    def computed(a: Activation) -> Value:
        value = root = start(a)
        try:
            for field in fields:
                value = value[field]
            return value
        except (KeyError, TypeError):
            pass
        return chain.follow(root, 0, count)

    return many if key else computed


def _optional_fields(chain: _Chain, default: Value) -> Evaluator:
    """Read a chain that has a `?`, giving `default` for none."""
    required = chain.required or 0
    start, fields = _required_fields(chain, required), chain.fields[required:]

    def general(root: Value) -> Value:
        value = chain.follow(root, required).value
        return default if value is ABSENT else value

    def many(a: Activation) -> Value:
        value = root = start(a)
        for field in fields:
            if type(value) is not dict:
                return general(root)
            if field not in value:
                return default
            value = value[field]
        return value

    return many


def _compile_index(context: Context, node: Expr) -> Evaluator:
    operand, index = map(context.compile, node.children)
    is_optional = node.kind == "index?"
    context.spends = True
    context.steps += 3

    def item(a: Activation) -> Value:
        container = operand(a)
        if container is OPTIONAL_NONE:
            return container
        key = index(a)
        if type(key) is str:
            if type(container) is dict and len(key) <= LONG_TEXT:
                if key in container:
                    return Optional(container[key]) if is_optional else container[key]
                if is_optional:
                    return OPTIONAL_NONE
        elif type(key) is int and type(container) is list and 0 <= key < len(container):
            return Optional(container[key]) if is_optional else container[key]
        spend(5)
        return _step(context, node, container, key)

    return item


def _has_optional_field(node: Expr) -> bool:
    while _field_of(node) is not None:
        if node.kind[-1] == "?":
            return True
        node = node.children[0]
    return False


def compile_unwrapped(
    context: Context, node: Expr, default: Value = ABSENT, strict: bool = True
) -> Evaluator:
    """Compile an optional to what it holds, or `default`, where possible without making one.

    Unless `strict`, a value that is no optional stands for itself, as in Kubernetes' `orValue`.
    """
    if _has_optional_field(node):
        return _optional_fields(_Chain(context, node), default)
    optional = context.compile(node)

    def unwrap(a: Activation) -> Value:
        value = optional(a)
        if type(value) is Optional:
            return default if value is OPTIONAL_NONE else value.value
        if strict:
            raise context.wrong_type(node, value, "an optional")
        return value

    return unwrap


def compile_has(context: Context, node: Expr) -> Evaluator:
    """Compile `has(node)`. As in Kubernetes, it is false on null and on scalars."""
    field, operand_node = node.value, node.children[0]
    if _has_optional_field(operand_node):
        operand = compile_unwrapped(context, operand_node, None)
    else:
        operand = context.compile(operand_node)
    key, lazy = context.key_of(operand_node.value) if operand_node.kind == "name" else ("", True)

    def general(value: Value) -> bool:
        container = value.value if type(value) is Optional else value
        return _find(context, node, container, field) is not ABSENT

    def of_variable(a: Activation) -> Value:
        try:
            value = a[key]
        except KeyError:
            value = operand(a)
        return field in value if type(value) is dict else general(value)

    def of_value(a: Activation) -> Value:
        value = operand(a)
        return field in value if type(value) is dict else general(value)

    return of_value if lazy else of_variable
