"""Mathematics"""

import math
import operator
from collections.abc import Callable

from policycheck.engine.cel.errors import CelError
from policycheck.engine.cel.library.lists import extreme
from policycheck.engine.cel.library.table import POLICY, function
from policycheck.engine.cel.operators import checked_int
from policycheck.engine.cel.values import INT_MAX, NUMBERS, UINT_MAX, Uint, kind_of
from policycheck.engine.model.route import Value


def _extreme(name: str, direction: int) -> None:
    @function(
        f"math.{name}(list<A>) -> A",
        f"math.{name}(A...) -> A",
        doc=f"The {name} of one or more numbers, of any types",
        dialects=POLICY,
        steps=10,
    )
    def pick(*numbers: Value) -> Value:
        items = numbers[0] if len(numbers) == 1 and isinstance(numbers[0], list) else list(numbers)
        if not NUMBERS.issuperset(map(kind_of, items)):
            raise CelError("only numbers can be compared here")
        return extreme(items, direction)


def _rounding(name: str, doc: str, to_whole: Callable[[float], int]) -> None:
    @function(f"math.{name}(double) -> double", doc=doc, dialects=POLICY)
    def rounded(number: float) -> float:
        return math.copysign(to_whole(number), number) if math.isfinite(number) else number


def _half_away_from_zero(number: float) -> int:
    return math.trunc(abs(number)) + (abs(number) % 1 >= 0.5)


def _test(name: str, doc: str, holds: Callable[[float], bool]) -> None:
    @function(f"math.{name}(double) -> bool", doc=doc, dialects=POLICY)
    def test(number: float) -> bool:
        return holds(number)


_extreme("greatest", 1)
_extreme("least", -1)
_rounding("ceil", "Rounds up", math.ceil)
_rounding("floor", "Rounds down", math.floor)
_rounding("round", "Rounds to the nearest, and a half away from zero", _half_away_from_zero)
_rounding("trunc", "Rounds towards zero", math.trunc)
_test("isNaN", "Whether it is not a number", math.isnan)
_test("isInf", "Whether it is infinite", math.isinf)
_test("isFinite", "Whether it is neither", math.isfinite)


@function("math.abs(T) -> T", each="int uint double", doc="Without its sign", dialects=POLICY)
def _abs(number: Value) -> Value:
    return checked_int(abs(number)) if type(number) is int else type(number)(abs(number))


@function("math.sign(T) -> T", each="int uint double", doc="-1, 0 or 1", dialects=POLICY)
def _sign(number: Value) -> Value:
    return number if math.isnan(number) else type(number)((number > 0) - (number < 0))


@function("math.sqrt(T) -> double", each="int uint double", doc="NaN below 0", dialects=POLICY)
def _sqrt(number: float) -> float:
    return math.sqrt(number) if number >= 0 else math.nan


def _like(model: int, bits: int) -> int:
    """Read the low 64 bits as a number of the model's type."""
    bits &= UINT_MAX
    return Uint(bits) if type(model) is Uint else bits if bits <= INT_MAX else bits - 2**64


def _bitwise(name: str, combine: Callable[[int, int], int]) -> None:
    doc = f"Bitwise {name[3:].lower()}"

    @function(f"math.{name}(T, T) -> T", each="int uint", doc=doc, dialects=POLICY)
    def combined(a: int, b: int) -> int:
        return _like(a, combine(a, b))


def _shift(name: str, shift: Callable[[int, int], int]) -> None:
    @function(f"math.{name}(T, int) -> T", each="int uint", doc="Fills with zeros", dialects=POLICY)
    def shifted(number: int, places: int) -> int:
        if places < 0:
            raise CelError("a shift cannot be negative")
        return _like(number, shift(number & UINT_MAX, min(places, 64)))


_bitwise("bitAnd", operator.and_)
_bitwise("bitOr", operator.or_)
_bitwise("bitXor", operator.xor)
_shift("bitShiftLeft", operator.lshift)
_shift("bitShiftRight", operator.rshift)


@function("math.bitNot(T) -> T", each="int uint", doc="Flips every bit", dialects=POLICY)
def _bit_not(number: int) -> int:
    return _like(number, ~number)
