"""Find what is wrong with an expression without running it.

The `kubernetes` and `selector` dialects refuse what the API server refuses. The `policy` dialect
reports only what must fail, or can never be equal, and gives dyn where types merely differ.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from policycheck.engine.cel.analysis import known_functions
from policycheck.engine.cel.budget import bounded, spend
from policycheck.engine.cel.calls import no_overload
from policycheck.engine.cel.environment import (
    Environment,
    Macro,
    call_of,
    macro_names,
    macro_of,
    tested_field,
)
from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.table import candidates, function_names, overloads
from policycheck.engine.cel.literals import literal_faults
from policycheck.engine.cel.operators import ARITHMETIC, can_order, operand_hint
from policycheck.engine.cel.parser import parse
from policycheck.engine.cel.tree import Expr, dotted_name, excerpt
from policycheck.engine.cel.types import (
    BOOL,
    DYN,
    ERROR,
    INT,
    STRING,
    ObjectType,
    Type,
    Unifier,
    list_of,
    map_of,
    most_general,
    optional_type,
    parse_type,
    same_type,
)
from policycheck.engine.cel.values import NUMBERS, TYPE_NAMES, kind_of
from policycheck.engine.model.suggest import did_you_mean, nearest

_MAX_FAULTS = 20
_Signature = tuple[Sequence[str], str]


class TypeFault(NamedTuple):
    message: str
    offset: int
    hint: str | None = None


class Checked(NamedTuple):
    """`tree` is None if the source does not parse. `types` is by the `id` of its nodes."""

    type: Type
    faults: list[TypeFault]
    tree: Expr | None
    types: Mapping[int, Type]

    def type_of(self, node: Expr) -> Type:
        return self.types.get(id(node), DYN)


def check(
    source: str, env: Environment, variables: Mapping[str, Type], expected: Type | None = None
) -> Checked:
    """Type an expression. Every fault is returned, that of syntax too, and none is raised.

    The server wants exactly the `expected` type (a selector may be `any`); a policy may be dyn.
    """
    try:
        return bounded(_Checker(source, env, variables).run)(expected)
    except CelError as error:
        return Checked(ERROR, [TypeFault(error.message, error.offset or 0, error.hint)], None, {})
    except RecursionError:
        return Checked(ERROR, [TypeFault("the expression is nested too deeply", 0)], None, {})


class _Checker:
    def __init__(self, source: str, env: Environment, variables: Mapping[str, Type]) -> None:
        self.source, self.env, self.variables = source, env, variables
        self.loose = env.dialect == "policy"
        self.unifier = Unifier(self.loose)
        self.locals: dict[str, Type] = {}
        self.types: dict[int, Type] = {}
        self.faults: list[TypeFault] = []

    def run(self, expected: Type | None) -> Checked:
        tree = parse(self.source)
        self.visit(tree)
        types = {key: self.unifier.resolve(type, final=True) for key, type in self.types.items()}
        result = types[id(tree)]
        if not self.faults:
            for node, error in literal_faults(tree, self.source, self.env, types):
                self.fault(node.start, error.message, error.hint)
        if expected and not self.faults and not self.is_acceptable(result, expected):
            hint = _UNTYPED_RESULT.get(expected.kind) if result.is_unknown else _hint_for(result)
            self.fault(tree.start, f"the result must be {expected}, but it is {result}", hint)
        return Checked(result, sorted(self.faults, key=lambda fault: fault.offset), tree, types)

    def is_acceptable(self, result: Type, expected: Type) -> bool:
        if self.loose:
            return self.unifier.fit([result], [expected])
        return same_type(result, expected) or (self.env.dialect, result.kind) == ("selector", "any")

    def fault(self, offset: int, message: str, hint: str | None = None) -> Type:
        if len(self.faults) < _MAX_FAULTS:
            self.faults.append(TypeFault(message, offset, hint))
        return ERROR

    def suggestion(self, word: str, names: set[str]) -> str | None:
        is_worthwhile = len(self.faults) < _MAX_FAULTS and len(word) < 100
        return did_you_mean(word, names) if is_worthwhile else None

    def visit(self, node: Expr) -> Type:
        kind = node.kind
        if kind in ("literal", "uint", "bytes"):
            type = parse_type(kind_of(node.value) if kind == "literal" else kind)
        elif kind == "name":
            type = self.name(node)
        elif kind in ("select", "select?"):
            type = self.select(node)
        elif kind in ("call", "method"):
            type = self.call(node)
        elif kind in ("list", "map"):
            type = self.collection(node)
        elif kind == "logic":
            for operand in node.children:
                self.require(operand, self.visit(operand), BOOL)
            type = BOOL
        else:
            type = self.operator(node, list(map(self.visit, node.children)))
        self.types[id(node)] = type
        return self.unifier.resolve(type)

    def require(self, node: Expr, found: Type, wanted: Type) -> None:
        if not self.unifier.fit([wanted], [found]):
            message = f"{excerpt(self.source, node)} must be {wanted}, but it is {found}"
            self.fault(node.start, message, _hint_for(found))

    def inner(self, node: Expr, found: Type, kind: str = "optional") -> list[Type]:
        """Require an optional or a map, and return the types of what it holds."""
        parts = [Type("variable") for _ in range(2 if kind == "map" else 1)]
        self.require(node, found, Type(kind, *parts))
        return [self.unifier.resolve(part, final=found.kind != kind) for part in parts]

    def name(self, node: Expr) -> Type:
        name = node.value.lstrip(".")
        if found := self.locals.get(node.value) or self.variables.get(name):
            return found
        if name in TYPE_NAMES:
            return _type_of_type(name)
        hint = self.suggestion(name, {*self.locals, *self.variables})
        return self.fault(node.at, f"no such variable: {name}", hint)

    def select(self, node: Expr) -> Type:
        if node.kind == "select" and (name := dotted_name(node)):
            if name in TYPE_NAMES:
                return _type_of_type(name)
            if name in self.variables and name.partition(".")[0] not in self.locals:
                return self.variables[name]
        if not self.loose and self.source[node.at] == "`":
            self.fault(node.at, "Kubernetes has no quoted field names", f"write ['{node.value}']")
        operand = self.visit(node.children[0])
        is_optional = operand.kind == "optional"
        found = self.field(node, operand.parameters[0] if is_optional else operand, node.value)
        return optional_type(found) if is_optional or node.kind == "select?" else found

    def field(self, node: Expr, owner: Type, name: str) -> Type:
        if isinstance(owner, ObjectType):
            if name in owner.fields:
                return owner.fields[name]
            if owner.is_open and not nearest(name, owner.fields):
                return DYN
            hint = self.suggestion(name, set(owner.fields))
            operand = excerpt(self.source, node.children[0])
            return self.fault(node.at, f"{operand} has no field {name}", hint)
        if owner.kind == "map":
            return owner.parameters[1]
        if owner.is_unknown or (owner.kind == "variable" and self.unifier.fit([DYN], [owner])):
            return DYN
        hint = "take one item with [0], or test each with .all(x, ...)" * (owner.kind == "list")
        message = f"{excerpt(self.source, node.children[0])} is {owner}, which has no fields"
        return self.fault(node.at, message, hint or None)

    def collection(self, node: Expr) -> Type:
        keys, values = [], []
        for child in node.children:
            is_wrapped = child.kind in ("entry", "entry?", "item?")
            if node.kind == "map":
                keys.append(self.visit(child.children[0]))
            member = child.children[-1] if is_wrapped else child
            value = self.visit(member)
            values.append(self.inner(member, value)[0] if child.kind in _OPTIONAL_PARTS else value)
        if node.kind == "list":
            return list_of(self.joined(values))
        return map_of(self.joined(keys), self.joined(values))

    def joined(self, types: list[Type]) -> Type:
        common = types[0] if types else Type("variable")
        for type in types[1:]:
            fits = self.unifier.fit([common], [type])
            if fits and self.loose:
                fits = same_type(self.unifier.resolve(common), self.unifier.resolve(type))
            common = most_general(common, type) if fits else DYN
        return common

    def resolved(self, signatures: Sequence[_Signature], arguments: list[Type]) -> Type | None:
        """Return the result of the signatures that fit: dyn if they differ, None if none does."""
        result = None
        for parameters, returned in signatures:
            spend(20)
            variables: dict[str, Type] = {}
            wanted = [self.unifier.instantiate(parse_type(p), variables) for p in parameters]
            if self.unifier.fit(arguments, wanted):
                declared = self.unifier.instantiate(parse_type(returned), variables)
                found = self.unifier.resolve(declared)
                if result is None:
                    result = found
                elif not result.is_unknown and not same_type(found, result):
                    result = DYN
        return result

    def operator(self, node: Expr, operands: list[Type]) -> Type:
        sign = node.value or node.kind
        if sign == "conditional":
            self.require(node.children[0], operands.pop(0), BOOL)
        if self.loose and (special := self.loose_operator(node, sign, operands)):
            return special
        signatures = _operator_signatures(sign, len(operands))
        if result := self.resolved(signatures, operands):
            return result
        hint = operand_hint(sign, {operand.kind for operand in operands})
        if sign == "conditional":
            message = f"the branches must have one type, but are {operands[0]} and {operands[1]}"
        elif sign.startswith("index"):
            message = f"{operands[0]} cannot be indexed by {operands[1]}"
            hint = "write a field as .name" if operands[0].kind == "object" else None
        else:
            message = f'"{sign}" does not apply to {" and ".join(map(str, operands))}'
        return self.fault(node.at, message, hint)

    def loose_operator(self, node: Expr, sign: str, operands: list[Type]) -> Type | None:
        """Type what runs well although the server's checker would refuse it."""
        first, last = operands[0], operands[-1]
        kinds = {first.kind, last.kind}
        if sign == "conditional" or (sign == "+" and kinds == {"list"}):
            return self.joined(operands) if sign != "+" else list_of(self.joined(_items(operands)))
        if sign in ("==", "!=") and ("null_type" in kinds or kinds <= NUMBERS):
            return BOOL
        if sign == "in" and last.kind == "list" and {first.kind, *_kinds(last)} <= NUMBERS:
            return BOOL
        owner = first.parameters[0] if first.kind == "optional" else first
        if sign.startswith("index") and owner.kind == "object" and last.kind == "string":
            key = node.children[1]
            found = self.field(node, owner, key.value) if key.kind == "literal" else DYN
            return optional_type(found) if sign == "index?" or owner is not first else found
        return None

    def call(self, node: Expr) -> Type:
        if field := tested_field(node):
            self.visit(field)
            return BOOL
        if macro := macro_of(node, self.env):
            return self.macro(macro)
        name, is_method, nodes = call_of(node, self.env.dialect)
        if not is_method and name in self.env.functions:
            count = len(self.env.functions[name].parameters)
            if len(list(map(self.visit, nodes))) == count:
                return DYN
            return self.fault(node.at, f"{name}() takes {count} argument{'s' * (count != 1)}")
        known = overloads(name, self.env.dialect)
        if not known:
            return self.unknown_function(node)
        arguments = list(map(self.visit, nodes))
        fitting = candidates(name, self.env.dialect, is_method, len(arguments))
        if self.loose and fitting and name == "orValue" and arguments[0].kind == "optional":
            held = arguments[0].parameters[0]
            is_empty = nodes[1].kind in ("list", "map") and not nodes[1].children
            keeps_type = is_empty and held.kind in (nodes[1].kind, "object")
            return held if keeps_type else self.joined([held, arguments[1]])
        if result := self.resolved([(o.parameters, o.result) for o in fitting], arguments):
            return result
        if self.loose and any(_only_parameters_clash(o.parameters, arguments) for o in fitting):
            return DYN
        error = no_overload(name, is_method, list(map(str, arguments)), known)
        return self.fault(node.at, error.message, error.hint)

    def unknown_function(self, node: Expr) -> Type:
        name = call_of(node, "policy").name
        if name == "bind":
            name = "cel.bind"
        if name in macro_names(self.env):
            return self.fault(node.at, f"{name}() is called with the wrong arguments")
        if name in function_names("policy") or name in macro_names(Environment("policy")):
            return self.fault(node.at, f"Kubernetes has no function {name}")
        owner = node.children[0] if node.kind == "method" else node
        if owner.kind == "name" and owner.value not in (*self.locals, *self.variables):
            name = f"{owner.value}.{name}"
        hint = self.suggestion(name, known_functions(self.env))
        return self.fault(node.at, f"no such function: {name}", hint)

    def macro(self, macro: Macro) -> Type:
        name, body = macro.name, macro.bodies[-1]
        subject = self.visit(macro.subject)
        if name == "bind":
            bound = [subject]
        elif name in ("optMap", "optFlatMap"):
            bound = self.inner(macro.subject, subject)
        else:
            bound = self.loop_variables(macro, subject)
        outer = self.locals
        self.locals = outer | dict(zip(macro.variables, bound, strict=True))
        results = list(map(self.visit, macro.bodies))
        self.locals = outer
        is_test = name in ("all", "exists", "exists_one", "existsOne", "filter")
        if is_test or len(results) == 2:
            self.require(macro.bodies[0], results[0], BOOL)
        if name in ("filter", "sortBy"):
            return list_of(bound[0])
        if name == "transformMap":
            return map_of(bound[0], results[-1])
        if name == "transformMapEntry":
            return map_of(*self.inner(body, results[-1], "map"))
        if name == "optFlatMap":
            self.inner(body, results[-1])
        if name in ("bind", "optFlatMap"):
            return results[-1]
        return BOOL if is_test else Type("optional" if name == "optMap" else "list", results[-1])

    def loop_variables(self, macro: Macro, subject: Type) -> list[Type]:
        count = len(macro.variables)
        if subject.kind == "list":
            return [INT, subject.parameters[0]][-count:]
        if subject.kind == "map":
            return list(subject.parameters[:count])
        if subject.kind == "object" and self.loose:
            return [STRING, DYN][:count]
        if subject.kind in ("dyn", "error", "variable"):
            self.unifier.fit([DYN], [subject])
            return [DYN] * count
        message = f"{macro.name}() needs a list or a map, not {subject}"
        return [self.fault(macro.subject.start, message, _hint_for(subject))] * count


_OPTIONAL_PARTS = ("entry?", "item?")
_UNTYPED_RESULT = {"bool": "compare it: ... == true", "string": "wrap it in string()"}


def _hint_for(found: Type) -> str | None:
    return "unwrap it with .orValue(...)" if found.kind == "optional" else None


def _items(lists: list[Type]) -> list[Type]:
    return [each.parameters[0] for each in lists]


def _kinds(type: Type) -> list[str]:
    return [part.kind for part in type.parameters]


def _only_parameters_clash(parameters: Sequence[str], arguments: list[Type]) -> bool:
    """Tell whether the arguments would fit if each use of a type parameter stood alone."""
    unifier = Unifier(loose=True)
    return unifier.fit(arguments, [unifier.instantiate(parse_type(p), {}) for p in parameters])


def _type_of_type(name: str) -> Type:
    kind = TYPE_NAMES[name]
    return Type("type", Type(kind, *[DYN] * {"list": 1, "optional": 1, "map": 2}.get(kind, 0)))


@cache
def _operator_signatures(sign: str, count: int) -> Sequence[_Signature]:
    if count == 1:
        return [([kind], kind) for kind in (["bool"] if sign == "!" else ["int", "double"])]
    if sign in ("==", "!=", "conditional"):
        return [(["A", "A"], "A" if sign == "conditional" else "bool")]
    if sign == "in":
        return [(["A", "list<A>"], "bool"), (["K", "map<K, V>"], "bool")]
    if sign.startswith("index"):
        plain = "optional<V>" if sign == "index?" else "V"
        owners = (("list<V>", "int"), ("map<K, V>", "K"))
        return [([owner, key], plain) for owner, key in owners] + [
            ([f"optional<{owner}>", key], "optional<V>") for owner, key in owners
        ]
    if sign[0] in "<>":
        kinds = ("int", "uint", "double", "bool", "string", "bytes", "duration", "timestamp")
        return [([a, b], "bool") for a in kinds for b in kinds if can_order(a, b)]
    return [
        (["list<A>"] * 2, "list<A>") if left == "list" else ([left, right], result)
        for (left, operator, right), (result, _) in ARITHMETIC.items()
        if operator == sign
    ]
