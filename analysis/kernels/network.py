"""The networks that play, evaluated in 16-bit integers with vector instructions.

Numba's own loops spill a layer's sums to memory. Written as wide LLVM vectors they stay in registers.
Integers do twice the work of floats an instruction, and give the same sums on every processor.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain, pairwise, product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from analysis.kernels.arrays import Float32s, Int16s, Struct
from analysis.kernels.features import JUDGEMENTS, POLICY_INPUTS, SMALL_INPUTS
from analysis.kernels.jit import helper, intrinsic
from analysis.kernels.vectors import horizontal_sum, lanes

POLICY_SHAPE = (POLICY_INPUTS, 96, 32, 1)
SMALL_SHAPE = (SMALL_INPUTS, 32, 1)
JUDGEMENT_SHAPE = (SMALL_INPUTS, 32, JUDGEMENTS)

# Binary places kept for each layer's inputs, and for all weights.
_INPUT_BITS = (10, 8, 8)
_WEIGHT_BITS = 11
_LARGEST = 2**15 - 1
LARGEST_WEIGHT = 2 ** (15 - _WEIGHT_BITS)
_LINE = 32  # 16-bit numbers in a cache line
_SUMS_IN_FLIGHT = 8
_MOST_SUMS = 8  # that stay in the registers beside their terms
_OUTPUT_UNIT = 2.0 ** -(_INPUT_BITS[-1] + _WEIGHT_BITS)
# By the 16-bit numbers in a register: the extension that multiplies and adds them in pairs, and its instruction.
_PAIR_PRODUCTS = {
    8: ("+sse2", "llvm.x86.sse2.pmadd.wd"),
    16: ("+avx2", "llvm.x86.avx2.pmadd.wd"),
    32: ("+avx512bw", "llvm.x86.avx512.pmaddw.d.512"),
}

_FLOAT = ir.FloatType()
_SHORT = ir.IntType(16)
_INT = ir.IntType(32)


def _packed_layer(layer: Float32s, input_bits: int) -> Int16s:
    """A layer as integers: its weights by [pair of inputs, unit, input of the pair], and then its 32-bit biases."""
    weights = np.rint(layer[:-1] * 2**_WEIGHT_BITS).clip(-_LARGEST, _LARGEST).astype(np.int16)
    biases = np.rint(layer[-1] * 2 ** (_WEIGHT_BITS + input_bits)).astype(np.int32)
    return np.concatenate([weights.reshape(-1, 2, len(biases)).swapaxes(1, 2).ravel(), biases.view(np.int16)])


def pack(networks: Sequence[Sequence[Float32s]]) -> Int16s:
    """Networks as integers, one to a row that starts on a cache line. A row's last number is 1 for a small network."""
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

    def __init__(self, context: Any, builder: Any) -> None:
        self.builder = builder
        self.extensions = context.codegen().magic_tuple()[-1].split(",")

    def at(self, start: Any, offset: Any, kind: Any, width: int) -> Any:
        address = self.builder.gep(start, [_INT(offset) if isinstance(offset, int) else offset])
        return self.builder.bitcast(address, ir.VectorType(kind, width).as_pointer())

    def load(self, start: Any, offset: Any, kind: Any, width: int) -> Any:
        return self.builder.load(self.at(start, offset, kind, width), align=2)

    def pair_products(self, left: Any, right: Any) -> Any:
        """Write the instructions for left[0] * right[0] + left[1] * right[1], and so on for each pair."""
        builder = self.builder
        width = left.type.count
        extension, instruction = _PAIR_PRODUCTS.get(width, (None, None))
        if extension in self.extensions:
            kind = ir.FunctionType(ir.VectorType(_INT, width // 2), [left.type] * 2)
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, instruction), [left, right])
        products = builder.mul(*(builder.sext(v, ir.VectorType(_INT, width)) for v in (left, right)))
        return builder.add(*(lanes(builder, products, range(odd, width, 2)) for odd in (0, 1)))

    def store_clipped(self, values: Any, lowest: int, target: Any, offset: int) -> None:
        builder = self.builder
        width = values.type.count
        for comparison, bound in ((">", lowest), ("<", _LARGEST)):
            bounds = values.type([bound] * width)
            values = builder.select(builder.icmp_signed(comparison, values, bounds), values, bounds)
        short = builder.trunc(values, ir.VectorType(_SHORT, width))
        builder.store(short, self.at(target, offset, _SHORT, width), align=2)

    def inputs(self, features: Any, count: int) -> Any:
        """The address of the first inputs as integers, given that of a struct of floats."""
        floats = self.load(self.builder.bitcast(features, _FLOAT.as_pointer()), 0, _FLOAT, count)
        target = cgutils.alloca_once(self.builder, _SHORT, count)
        scaled = self.builder.fmul(floats, floats.type([2.0 ** _INPUT_BITS[0]] * count))
        self.store_clipped(self.builder.fptosi(scaled, ir.VectorType(_INT, count)), -_LARGEST, target, 0)
        return target

    def sums(
        self, weights: Any, sources: list[Any], inputs: int, units: int, starts: Sequence[int] = ()
    ) -> list[list[Any]]:
        """A layer's sums, by [source, register]. The sources share each load of a weight.

        With `starts`, only the registers that begin at those units are summed.
        """
        builder = self.builder
        block = min(16 if "+avx512bw" in self.extensions else 8, units)
        starts = starts or range(0, units, block)
        if len(starts) * len(sources) > _MOST_SUMS:
            size = _MOST_SUMS // len(sources)
            groups = (starts[first : first + size] for first in range(0, len(starts), size))
            found = zip(*(self.sums(weights, sources, inputs, units, group) for group in groups), strict=True)
            return [list(chain(*each)) for each in found]
        biases = [self.load(weights, inputs * units + 2 * unit, _INT, block) for unit in starts]
        # A sum is built up in several parts, so that no addition has to wait for the one before.
        parts = max(_SUMS_IN_FLIGHT // len(starts) // len(sources), 1)
        totals = {
            (which, place, part): cgutils.alloca_once_value(builder, bias.type(None) if part else bias)
            for which, (place, bias), part in product(range(len(sources)), enumerate(biases), range(parts))
        }
        with cgutils.for_range(builder, _INT(inputs // 2 // parts)) as loop:
            for part in range(parts):
                first = builder.add(builder.mul(loop.index, _INT(2 * parts)), _INT(2 * part))
                row = builder.gep(weights, [builder.mul(first, _INT(units))])
                spread = [lanes(builder, self.load(source, first, _INT, 1), [0] * block) for source in sources]
                pairs = [builder.bitcast(each, ir.VectorType(_SHORT, 2 * block)) for each in spread]
                # Each load of weights is used up before the next, or the sums would not fit in the registers.
                for place, unit in enumerate(starts):
                    some_weights = self.load(row, 2 * unit, _SHORT, 2 * block)
                    for which, pair in enumerate(pairs):
                        total = totals[which, place, part]
                        builder.store(builder.add(builder.load(total), self.pair_products(pair, some_weights)), total)
        return [
            [
                reduce(builder.add, (builder.load(totals[which, place, part]) for part in range(parts)))
                for place in range(len(starts))
            ]
            for which in range(len(sources))
        ]

    def hidden_layers(self, weights: Any, features: Sequence[Any], shape: tuple[int, ...]) -> tuple[Any, list[Any]]:
        """The addresses of the output layer's weights, and of its inputs for each struct of features."""
        builder = self.builder
        sources = [self.inputs(each, shape[0]) for each in features]
        for depth, (inputs, units) in enumerate(pairwise(shape[:-1])):
            shift = _INPUT_BITS[depth] + _WEIGHT_BITS - _INPUT_BITS[depth + 1]
            found = self.sums(weights, sources, inputs, units)
            sources = [cgutils.alloca_once(builder, _SHORT, units) for _ in sources]
            for target, totals in zip(sources, found, strict=True):
                for place, total in enumerate(totals):
                    block = total.type.count
                    self.store_clipped(builder.ashr(total, total.type([shift] * block)), 0, target, place * block)
            weights = builder.gep(weights, [_INT((inputs + 2) * units)])
        return weights, sources

    def logits(self, weights: Any, features: Sequence[Any], shape: tuple[int, ...]) -> list[Any]:
        builder = self.builder
        weights, sources = self.hidden_layers(weights, features, shape)
        bias = builder.extract_element(self.load(weights, shape[-2], _INT, 1), _INT(0))
        found = []
        for source in sources:
            terms = self.pair_products(*(self.load(start, 0, _SHORT, shape[-2]) for start in (source, weights)))
            total = builder.add(horizontal_sum(builder, builder.add, terms), bias)
            found.append(builder.fmul(builder.sitofp(total, _FLOAT), _FLOAT(_OUTPUT_UNIT)))
        return found


def _address(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _logit_function(shape: tuple[int, ...]) -> Callable[..., Any]:
    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights = _address(context, builder, signature.args[0], args[0])
        return _Writer(context, builder).logits(weights, args[1:], shape)[0]

    return intrinsic(lambda _typing, weights, features: (types.float32(weights, features), write))


_large_logit = _logit_function(POLICY_SHAPE)
_small_logit = _logit_function(SMALL_SHAPE)


@helper
def is_small(weights: Int16s) -> bool:
    return bool(weights[-1])


@helper
def take_logit(weights: Int16s, features: Struct) -> float:
    """One packed network's output for some POLICY_FEATURES: above 0 means take."""
    output: float = _small_logit(weights, features) if is_small(weights) else _large_logit(weights, features)
    return output


@intrinsic
def two_logits(_typing: Any, weights: Any, first: Any, second: Any) -> Any:
    """`take_logit` twice for a network of POLICY_SHAPE, in little more than the time of one."""

    def write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        logits = _Writer(context, builder).logits(_address(context, builder, weights, args[0]), args[1:], POLICY_SHAPE)
        return context.make_tuple(builder, signature.return_type, logits)

    return types.UniTuple(types.float32, 2)(weights, first, second), write


@intrinsic
def write_judgements(_typing: Any, weights: Any, features: Any, target: Any) -> Any:
    """Write the outputs of a packed network of JUDGEMENT_SHAPE into an array within a struct."""

    def write(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        writer = _Writer(context, builder)
        last_layer = writer.hidden_layers(_address(context, builder, weights, args[0]), args[1:2], JUDGEMENT_SHAPE)
        ((total,),) = writer.sums(*last_layer, *JUDGEMENT_SHAPE[-2:])
        floats = builder.sitofp(total, ir.VectorType(_FLOAT, JUDGEMENTS))
        address = writer.at(_address(context, builder, target, args[2]), 0, _FLOAT, JUDGEMENTS)
        builder.store(builder.fmul(floats, floats.type([_OUTPUT_UNIT] * JUDGEMENTS)), address, align=4)
        return context.get_dummy_value()

    return types.none(weights, features, target), write
