"""Rewrite a policy's CEL in terms of `object` and `oldObject` alone."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from policycheck.engine.authoring.export import trees
from policycheck.engine.authoring.export.finishing import Variables
from policycheck.engine.authoring.export.trees import POLICY_DIALECT, Inexpressible
from policycheck.engine.cel.budget import with_fresh_budget
from policycheck.engine.cel.compiler import compile_tree
from policycheck.engine.cel.environment import Macro, call_of, macro_of, tested_field
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import overloads
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, dotted_name, walk
from policycheck.engine.cel.values import TYPE_NAMES
from policycheck.engine.policy.model import Computed, Policy
from policycheck.engine.policy.settings import Settings
from policycheck.engine.policy.variables import VARIABLES

Lazy = Callable[[], Expr]
Names = Mapping[str, Lazy]

_OFFLINE_ONLY = {
    name: f"it reads `{name}`, {each.not_on_a_server}"
    for name, each in VARIABLES.items()
    if each.not_on_a_server
}

# Our own functions that can be said in Kubernetes' CEL, of one `argument`.
_SPELT_OUT = {
    "parseImage": """
        cel.bind(host, argument.find('^([^/@]*[.:][^/@]*|localhost)/'),
        cel.bind(isHub, host in ['', 'docker.io/', 'index.docker.io/'],
        cel.bind(path, argument.split('@')[0].substring(size(host)),
        cel.bind(name, path.split(':')[0], {
            'registry': isHub ? 'docker.io' : host.replace('/', ''),
            'repository': isHub && !name.contains('/') ? 'library/' + name : name,
            'tag': path.find(':.*').replace(':', '', 1),
            'digest': argument.find('@.*').replace('@', '', 1)
        }))))""",
}


def known(tree: Expr) -> Lazy:
    return lambda: tree


class Inliner:
    """Functions are written out. So is a `let`, unless it can be one of the server's variables."""

    def __init__(
        self, settings: Settings, versions: Mapping[str, str], variables: Variables
    ) -> None:
        self._settings, self._versions, self._variables = settings, versions, variables
        self._outermost: dict[Policy, Names] = {}

    def tree(self, source: str, policy: Policy, names: Names) -> Expr:
        """`names` hide those of the policy. Raises Inexpressible."""
        return self._rewritten(parse(source), policy, {**self._names_of(policy), **names})

    def with_lets(self, names: Names, lets: Mapping[str, Computed], policy: Policy) -> Names:
        """Return `names` and the `let` values, which see those and each other."""
        inner = dict(names)
        for name, let in lets.items():
            inner[name] = cache(partial(self._let, name, let.source, policy, inner))
        return inner

    def _names_of(self, policy: Policy) -> Names:
        if policy not in self._outermost:
            self._outermost[policy] = {
                **{
                    name: cache(partial(self._let, name, source, policy, {}))
                    for name, source in policy.let_sources.items()
                },
                "object": known(trees.OBJECT),
                "oldObject": known(trees.OLD_OBJECT),
                "params": lambda: trees.constant(self._settings.params_of(policy)),
                "versions": lambda: trees.constant(dict(self._versions)),
            }
        return self._outermost[policy]

    def _let(self, name: str, source: str, policy: Policy, names: Names) -> Expr:
        return self.once(name, self.tree(source, policy, names))

    def once(self, name: str, tree: Expr) -> Expr:
        """Return a variable that holds the tree, or the tree if it is trivial or inside a loop."""
        read = trees.free_names(tree)
        if not read or dotted_name(tree) or any("#" in each for each in read):
            return tree
        return self._variables.add(name, known(tree))

    def _rewritten(self, node: Expr, policy: Policy, names: Names) -> Expr:
        def inner(child: Expr) -> Expr:
            return self._rewritten(child, policy, names)

        if node.kind == "name":
            return _named(node.value.lstrip("."), names)
        if node.kind == "select" and dotted_name(node) in TYPE_NAMES:
            return node
        if macro := macro_of(node, POLICY_DIALECT):
            return self._macro(macro, policy, names)
        if field := tested_field(node):
            found = trees.member(inner(field.children[0]), field.value, "?")
            if found.kind == "select?":
                return _folded(trees.call("has", found._replace(kind="select")))
            return _folded(trees.method(found, "hasValue"))
        if node.kind in ("select", "select?") and not trees.is_field_name(node.value):
            return _folded(trees.member(inner(node.children[0]), node.value, node.kind[6:]))
        if node.kind == "call" and (function := policy.functions.get(node.value)):
            arguments = (cache(partial(inner, child)) for child in node.children)
            given = dict(zip(function.parameters, arguments, strict=False))
            return self.tree(function.body, policy, given)
        if node.kind == "call" and node.value in _SPELT_OUT and len(node.children) == 1:
            return self.tree(
                _SPELT_OUT[node.value], policy, {"argument": known(inner(*node.children))}
            )
        if node.kind == "logic":
            return (trees.all_of if node.value == "&&" else trees.any_of)(map(inner, node.children))
        if node.kind == "conditional":
            return trees.choice(*map(inner, node.children))
        is_qualified = node.kind == "method" and not call_of(node, "policy").is_method
        kept = node.children[:1] if is_qualified else ()
        children = (*kept, *map(inner, node.children[len(kept) :]))
        return _folded(Expr(node.kind, node.value, children))

    def _macro(self, macro: Macro, policy: Policy, names: Names) -> Expr:
        subject = self._rewritten(macro.subject, policy, names)
        bound = [subject] if macro.name == "bind" else list(map(trees.fresh, macro.variables))
        inside = {**names, **dict(zip(macro.variables, map(known, bound), strict=True))}
        bodies = [self._rewritten(body, policy, inside) for body in macro.bodies]
        if macro.name == "bind":
            return bodies[0]
        name = "exists_one" if (macro.name, len(bound)) == ("existsOne", 1) else macro.name
        return _folded(trees.method(subject, name, *bound, *bodies))


def _named(name: str, names: Names) -> Expr:
    if name in names:
        return names[name]()
    if name in TYPE_NAMES:
        return Expr("name", name)
    raise Inexpressible(_OFFLINE_ONLY.get(name, f"`{name}` has no value at this place"))


def _folded(node: Expr) -> Expr:
    """Compute now what needs no object. That includes our own functions, of params and versions."""
    if node.kind == "select" and node.children[0].kind == "map":
        for entry in node.children[0].children:
            if entry.kind == "entry" and trees.is_literal(entry.children[0], node.value):
                return entry.children[1]
    is_value = node.kind in ("literal", "uint", "bytes", "list", "map", "entry", "entry?", "item?")
    if is_value or trees.free_names(node) or any(map(_reads_the_set, walk(node))):
        return node
    try:
        return trees.constant(with_fresh_budget(compile_tree(node, "", POLICY_DIALECT), {}))
    except (CelError, Inexpressible):
        return node


def _reads_the_set(node: Expr) -> bool:
    return node.kind == "call" and any(o.entry.activation for o in overloads(node.value, "policy"))
