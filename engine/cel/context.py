"""The state of compiling one expression, shared by the parts of the compiler."""

from collections.abc import Iterable

from policycheck.engine.cel.budget import spend
from policycheck.engine.cel.environment import Environment, Evaluator
from policycheck.engine.cel.errors import CelError, CelLimitError
from policycheck.engine.cel.tree import Expr, excerpt
from policycheck.engine.cel.values import Optional, described
from policycheck.engine.model.route import Value

_ERROR_STEPS = 60


class Context:
    """Local variables live in the activation under `@0`, `@1`..., which no name can spell.

    Whatever sets such a key restores it afterwards, as evaluations may nest in one activation.
    """

    def __init__(self, source: str, env: Environment) -> None:
        self.source = source
        self.env = env
        self.locals: list[tuple[str, bool]] = []  # each name, and whether it is computed lazily
        self.steps = 0  # the cost of one pass over what has been compiled, loop bodies aside
        self.spends = False  # whether running it needs a budget

    def compile(self, node: Expr) -> Evaluator:
        raise NotImplementedError

    def constant(self, node: Expr) -> Value:
        """Return the node's value if it is known without an activation, or else ABSENT."""
        raise NotImplementedError

    def declare(self, names: Iterable[str], lazy: bool = False) -> list[str]:
        """Bring local variables into scope, and return their keys."""
        first = len(self.locals)
        self.locals += [(name, lazy) for name in names]
        return [f"@{n}" for n in range(first, len(self.locals))]

    def key_of(self, name: str) -> tuple[str, bool]:
        """Return a variable's key in the activation, and whether it is computed lazily."""
        for n in reversed(range(len(self.locals))):
            if self.locals[n][0] == name:
                return f"@{n}", self.locals[n][1]
        return name.lstrip("."), False

    def located(self, error: CelError, node: Expr) -> CelError:
        """Make an error that has no place yet name the sub-expression `node`."""
        if error.source is None:
            error.source, error.offset = self.source, node.at
            error.message = f"{excerpt(self.source, node)}: {error.message}"
            paths = map(self._path, (node, *node.children))
            error.path = next(filter(None, paths), None)
        return error

    def error(self, node: Expr, message: str, hint: str | None = None) -> CelError:
        return self.located(CelError(message, hint), node)

    def wrong_type(self, node: Expr, value: Value, wanted: str) -> CelError:
        hint = "unwrap it with .orValue(...)" if type(value) is Optional else None
        return self.error(node, f"expected {wanted}, found {described(value)}", hint)

    def _path(self, node: Expr) -> str | None:
        root = node
        while root.kind in ("select", "select?", "index", "index?"):
            root = root.children[0]
        return excerpt(self.source, node).replace("?", "") if root.kind == "name" else None


def absorbed(first: CelError | None, error: CelError) -> CelError:
    """Set an error aside in case another operand decides, and return the earliest."""
    if isinstance(error, CelLimitError):
        raise error
    spend(_ERROR_STEPS)
    return first or error.with_traceback(None)


def always(value: Value) -> Evaluator:
    return lambda _: value
