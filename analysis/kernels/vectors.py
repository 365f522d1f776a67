"""Arithmetic on whole structs of floats, in vector instructions and in one order on every processor."""

from typing import Any

from llvmlite import ir
from numba import types

from analysis.kernels.jit import intrinsic

_WIDTH = 8  # floats in one 256-bit register; a struct has to hold a multiple of them
_VECTOR = ir.VectorType(ir.FloatType(), _WIDTH)
_INT = ir.IntType(32)


def _vectors(builder: Any, kind: Any, struct: Any) -> list[Any]:
    """The address of each of a struct's vectors."""
    start = builder.bitcast(struct, _VECTOR.as_pointer())
    return [builder.gep(start, [_INT(place)]) for place in range(kind.size // (4 * _WIDTH))]


def lanes(builder: Any, vector: Any, chosen: range | list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(chosen))(list(chosen)))


def horizontal_sum(builder: Any, add: Any, vector: Any) -> Any:
    while (half := vector.type.count // 2) > 0:
        vector = add(lanes(builder, vector, range(half)), lanes(builder, vector, range(half, 2 * half)))
    return builder.extract_element(vector, _INT(0))


@intrinsic
def clear(_typing: Any, struct: Any) -> Any:
    """Set every field to 0."""

    def write(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        for address in _vectors(builder, struct, args[0]):
            builder.store(_VECTOR(None), address, align=4)
        return context.get_dummy_value()

    return types.none(struct), write


@intrinsic
def dot(_typing: Any, left: Any, right: Any) -> Any:
    """The sum of the products of two structs' fields."""

    def write(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        total = _VECTOR(None)
        for pair in zip(_vectors(builder, left, args[0]), _vectors(builder, right, args[1]), strict=True):
            total = builder.fadd(total, builder.fmul(*(builder.load(address, align=4) for address in pair)))
        return horizontal_sum(builder, builder.fadd, total)

    return types.float32(left, right), write


@intrinsic
def dot_of_fresh(_typing: Any, left: Any, right: Any) -> Any:
    """`dot` a field at a time, for structs of any size. Fields just written would stall a vector's load."""

    def write(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        starts = [builder.bitcast(struct, _VECTOR.element.as_pointer()) for struct in args]
        fields = ([builder.gep(start, [_INT(place)]) for start in starts] for place in range(left.size // 4))
        terms = [builder.fmul(*map(builder.load, pair)) for pair in fields]
        while len(terms) > 1:
            terms = [*terms[2:], builder.fadd(*terms[:2])]
        return terms[0]

    return types.float32(left, right), write
