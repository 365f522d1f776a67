"""The policy network, evaluated in 16-bit integers with vector instructions.

Numba's own loops spill a layer's sums to memory. Written as wide LLVM vectors they stay in registers.
Integers do twice the work of floats an instruction, and give the same sums on every processor.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from analysis.kernels.arrays import Float32s, Int16s, Struct
from analysis.kernels.features import POLICY_INPUTS
from analysis.kernels.jit import helper, intrinsic

POLICY_SHAPE = (POLICY_INPUTS, 64, 32, 1)
SMALL_SHAPE = (POLICY_INPUTS, 32, 1)

# Binary places kept for each layer's inputs, and for all weights.
_INPUT_BITS = (10, 8, 8)
_WEIGHT_BITS = 11
_LARGEST = 2**15 - 1
_LINE = 32  # 16-bit numbers in a cache line
_BLOCK = 8  # sums in one 256-bit register

_FLOAT = ir.FloatType()
_SHORT = ir.IntType(16)
_INT = ir.IntType(32)


def _packed_layer(layer: Float32s, input_bits: int) -> Int16s:
    """Weights as [pair of inputs, unit, input of the pair], then 32-bit biases."""
    weights = np.rint(layer[:-1] * 2**_WEIGHT_BITS).clip(-_LARGEST, _LARGEST).astype(np.int16)
    biases = np.rint(layer[-1] * 2 ** (_WEIGHT_BITS + input_bits)).astype(np.int32)
    return np.concatenate([weights.reshape(-1, 2, len(biases)).swapaxes(1, 2).ravel(), biases.view(np.int16)])


def pack(networks: Sequence[Sequence[Float32s]]) -> Int16s:
    """One row a network, starting on a cache line. Its last number is 1 if the network is a small one."""
    rows = [np.concatenate(list(map(_packed_layer, layers, _INPUT_BITS))) for layers in networks]
    width = (max(map(len, rows)) // _LINE + 1) * _LINE
    spare = np.zeros(len(rows) * width + _LINE, np.int16)
    first = -spare.ctypes.data // 2 % _LINE
    packed = spare[first : first + len(rows) * width].reshape(len(rows), width)
    for place, row, layers in zip(packed, rows, networks, strict=True):
        place[: len(row)] = row
        place[-1] = len(layers) == len(SMALL_SHAPE) - 1
    return packed


class _Writer:
    """Writes the network's instructions."""

    def __init__(self, builder: Any, has_avx2: bool) -> None:
        self.builder = builder
        self.has_avx2 = has_avx2

    def at(self, start: Any, offset: Any, kind: Any, width: int) -> Any:
        address = self.builder.gep(start, [_INT(offset) if isinstance(offset, int) else offset])
        return self.builder.bitcast(address, ir.VectorType(kind, width).as_pointer())

    def load(self, start: Any, offset: Any, kind: Any, width: int) -> Any:
        return self.builder.load(self.at(start, offset, kind, width), align=2)

    def lanes(self, vector: Any, lanes: Sequence[int]) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(list(lanes)))

    def pair_products(self, left: Any, right: Any) -> Any:
        """left[0] * right[0] + left[1] * right[1], and so on for each pair."""
        width = left.type.count
        if self.has_avx2 and width == 2 * _BLOCK:
            kind = ir.FunctionType(ir.VectorType(_INT, _BLOCK), [left.type] * 2)
            function = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.x86.avx2.pmadd.wd")
            return self.builder.call(function, [left, right])
        products = self.builder.mul(*(self.builder.sext(v, ir.VectorType(_INT, width)) for v in (left, right)))
        return self.builder.add(*(self.lanes(products, range(odd, width, 2)) for odd in (0, 1)))

    def store_clipped(self, values: Any, lowest: int, target: Any, offset: int) -> None:
        builder = self.builder
        width = values.type.count
        for comparison, bound in ((">", lowest), ("<", _LARGEST)):
            bounds = values.type([bound] * width)
            values = builder.select(builder.icmp_signed(comparison, values, bounds), values, bounds)
        short = builder.trunc(values, ir.VectorType(_SHORT, width))
        builder.store(short, self.at(target, offset, _SHORT, width), align=2)

    def inputs(self, features: Any) -> Any:
        floats = self.load(features, 0, _FLOAT, POLICY_INPUTS)
        target = self.space(POLICY_INPUTS)
        scaled = self.builder.fmul(floats, floats.type([2.0 ** _INPUT_BITS[0]] * POLICY_INPUTS))
        self.store_clipped(self.builder.fptosi(scaled, ir.VectorType(_INT, POLICY_INPUTS)), -_LARGEST, target, 0)
        return target

    def space(self, size: int) -> Any:
        return cgutils.alloca_once(self.builder, _SHORT, size)

    def hidden_layer(self, weights: Any, source: Any, inputs: int, units: int, shift: int) -> Any:
        builder = self.builder
        blocks = range(0, units, _BLOCK)
        target = self.space(units)
        biases = (self.load(weights, inputs * units + 2 * unit, _INT, _BLOCK) for unit in blocks)
        sums = [cgutils.alloca_once_value(builder, bias) for bias in biases]
        with cgutils.for_range(builder, _INT(inputs // 2)) as loop:
            pair = self.lanes(self.load(source, builder.mul(loop.index, _INT(2)), _INT, 1), [0] * _BLOCK)
            pair = builder.bitcast(pair, ir.VectorType(_SHORT, 2 * _BLOCK))
            row = builder.gep(weights, [builder.mul(loop.index, _INT(2 * units))])
            for unit, total in zip(blocks, sums, strict=True):
                products = self.pair_products(pair, self.load(row, 2 * unit, _SHORT, 2 * _BLOCK))
                builder.store(builder.add(builder.load(total), products), total)
        for unit, total in zip(blocks, sums, strict=True):
            value = builder.load(total)
            self.store_clipped(builder.ashr(value, value.type([shift] * _BLOCK)), 0, target, unit)
        return target

    def output(self, weights: Any, source: Any, inputs: int) -> Any:
        builder = self.builder
        terms = self.pair_products(*(self.load(start, 0, _SHORT, inputs) for start in (source, weights)))
        while (half := terms.type.count // 2) > 0:
            terms = builder.add(self.lanes(terms, range(half)), self.lanes(terms, range(half, 2 * half)))
        total = builder.extract_element(builder.add(terms, self.load(weights, inputs, _INT, 1)), _INT(0))
        return builder.fmul(builder.sitofp(total, _FLOAT), _FLOAT(2.0 ** -(_INPUT_BITS[-1] + _WEIGHT_BITS)))


def _forward(shape: tuple[int, ...]) -> Callable[..., Any]:
    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = context.make_array(signature.args[0])(context, builder, args[0]).data
        features = builder.bitcast(args[1], _FLOAT.as_pointer())  # a struct is passed as its address
        writer = _Writer(builder, "+avx2" in context.codegen().magic_tuple()[-1].split(","))
        source = writer.inputs(features)
        for depth, (inputs, units) in enumerate(pairwise(shape[:-1])):
            shift = _INPUT_BITS[depth] + _WEIGHT_BITS - _INPUT_BITS[depth + 1]
            source = writer.hidden_layer(weights, source, inputs, units, shift)
            weights = builder.gep(weights, [_INT((inputs + 2) * units)])
        return writer.output(weights, source, shape[-2])

    return intrinsic(lambda _typing, weights, features: (types.float32(weights, features), write))


_large_logit = _forward(POLICY_SHAPE)
_small_logit = _forward(SMALL_SHAPE)


@helper
def take_logit(weights: Int16s, features: Struct) -> float:
    """One packed network's output for some POLICY_FEATURES: above 0 means take."""
    output: float = _small_logit(weights, features) if weights[-1] else _large_logit(weights, features)
    return output
