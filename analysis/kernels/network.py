"""The policy network, evaluated with vector instructions.

Numba's own loops spill a layer's sums to memory. Written as one wide LLVM vector a layer, they stay in
registers, and LLVM still picks the instructions that the processor has.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from analysis.kernels.features import POLICY_INPUTS
from analysis.kernels.jit import Array, intrinsic

POLICY_SHAPE = (POLICY_INPUTS, 64, 32, 1)

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_LINE = 16  # floats in a cache line
_SUMS_IN_FLIGHT = 64  # enough independent additions to hide their latency


def pack(networks: Sequence[Sequence[Array]]) -> Array:
    """One row a network: each layer's weights and then its biases, starting on a cache line."""
    rows = [np.concatenate([layer.ravel() for layer in layers]) for layers in networks]
    width = -(-len(rows[0]) // _LINE) * _LINE
    spare = np.zeros(len(rows) * width + _LINE, np.float32)
    first = -spare.ctypes.data // 4 % _LINE
    packed = spare[first : first + len(rows) * width].reshape(len(rows), width)
    packed[:, : len(rows[0])] = rows
    return packed


def _load(builder: Any, start: Any, offset: int, width: int) -> Any:
    address = builder.gep(start, [_INDEX(offset)])
    return builder.load(builder.bitcast(address, ir.VectorType(_FLOAT, width).as_pointer()), align=4)


def _lanes(builder: Any, vector: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, len(lanes)), list(lanes)))


def _hidden_layer(builder: Any, weights: Any, source: Any, inputs: int, units: int) -> Any:
    vector = ir.VectorType(_FLOAT, units)
    zero = ir.Constant(vector, None)
    multiply_add = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{units}f32"
    )
    chains = max(_SUMS_IN_FLIGHT // units, 1)
    sums = [cgutils.alloca_once_value(builder, zero) for _ in range(chains)]
    builder.store(_load(builder, weights, inputs * units, units), sums[0])
    with cgutils.for_range(builder, _INDEX(inputs // chains)) as loop:
        signals = builder.gep(source, [builder.mul(loop.index, _INDEX(chains))])
        rows = builder.gep(weights, [builder.mul(loop.index, _INDEX(chains * units))])
        for chain, total in enumerate(sums):
            signal = _lanes(builder, _load(builder, signals, chain, 1), [0] * units)
            terms = [signal, _load(builder, rows, chain * units, units), builder.load(total)]
            builder.store(builder.call(multiply_add, terms), total)
    result = builder.load(sums[0])
    for total in sums[1:]:
        result = builder.fadd(result, builder.load(total))
    return builder.select(builder.fcmp_ordered(">", result, zero), result, zero)


def _forward(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    weights, source = (
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, args, strict=True)
    )
    for inputs, units in zip(POLICY_SHAPE[:-2], POLICY_SHAPE[1:-1], strict=True):
        active = _hidden_layer(builder, weights, source, inputs, units)
        source = builder.bitcast(cgutils.alloca_once_value(builder, active), _FLOAT.as_pointer())
        weights = builder.gep(weights, [_INDEX((inputs + 1) * units)])
    terms, width = builder.fmul(active, _load(builder, weights, 0, units)), units
    while width > 1:
        width //= 2
        halves = _lanes(builder, terms, range(width)), _lanes(builder, terms, range(width, 2 * width))
        terms = builder.fadd(*halves)
    return builder.extract_element(builder.fadd(terms, _load(builder, weights, units, 1)), _INDEX(0))


@intrinsic
def urge(_typing: Any, weights: Any, features: Any) -> Any:
    """One packed network's output for one row of features: above 0 means take."""
    return types.float32(weights, features), _forward
