"""A vector of eight float32 for Numba, with +, -, * and /.

Numba's own vectoriser gains little on loops as short as a row of topics. These are LLVM's
portable vectors, so they become whatever instructions the CPU has. Nothing checks bounds.
"""

import math
import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from topicweave.kernels.jit import kernel

# Its declared type keeps the first parameter, a typing context that callers do not pass.
intrinsic: Any = extending.intrinsic

LANES = 8
LINE = 16  # values in a cache line
_INT = ir.IntType(32)
_LLVM = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(_INT, LANES)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: _Vector) -> None:
        super().__init__(manager, numba_type, _LLVM)


_VECTOR = _Vector("float32x8")


def padded_zeros(*shape: int) -> np.ndarray:
    """Float32 zeros whose rows are whole vectors, starting on a cache line."""
    shape = *shape[:-1], shape[-1] + -shape[-1] % LANES
    memory = np.zeros(math.prod(shape) + LINE, np.float32)
    first = -memory.ctypes.data // 4 % LINE
    return memory[first : first - LINE].reshape(shape)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(builder.gep(array.data, [args[1]]), _LLVM.as_pointer())


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, _INTS(lanes))


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _first_lanes(builder: Any, count: Any) -> Any:
    return builder.icmp_signed("<", _INTS(list(range(LANES))), _repeated(builder, count))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """The eight values from `offset` on, counted in a contiguous array's flat order."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _VECTOR(array, types.intp), build


@intrinsic
def store(_: Any, array: Any, offset: Any, vector: Any) -> Any:
    """The reverse of `load`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(array, types.intp, _VECTOR), build


@intrinsic
def load_first(_: Any, array: Any, offset: Any, count: Any, floor: Any) -> Any:
    """A `load` of at most `count` values, each raised to at least `floor`; zeros follow them."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args)
        wanted = _first_lanes(builder, args[2])
        zeros, floors = _LLVM([0.0] * LANES), _repeated(builder, args[3])
        values = _call(builder, "llvm.masked.load.v8f32.p0", _LLVM, address, _INT(4), wanted, zeros)
        floors = builder.select(wanted, floors, zeros)
        return builder.select(builder.fcmp_ordered(">", values, floors), values, floors)

    return _VECTOR(array, types.intp, types.int32, types.float32), build


@intrinsic
def store_first(_: Any, array: Any, offset: Any, count: Any, vector: Any) -> Any:
    """A `store` of at most `count` values."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        wanted = _first_lanes(builder, args[2])
        with builder.if_else(builder.extract_element(wanted, _INT(LANES - 1))) as (whole, part):
            with whole:  # some CPUs are slow to mask
                builder.store(args[3], address, align=4)
            with part:
                name = "llvm.masked.store.v8f32.p0"
                _call(builder, name, ir.VoidType(), args[3], address, _INT(4), wanted)

    return types.void(array, types.intp, types.int32, _VECTOR), build


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Send for the cache line at `offset`, without waiting for it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(array, types.intp), build


@intrinsic
def splat(_: Any, value: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _repeated(builder, args[0])

    return _VECTOR(types.float32), build


@intrinsic
def lane(_: Any, vector: Any, index: Any) -> Any:
    """The number in one lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(*args)

    return types.float32(_VECTOR, types.intp), build


@intrinsic
def totals(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """The sums of four vectors, in lanes 0 to 3 and again in lanes 4 to 7."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def pair_sums(x: Any, y: Any) -> Any:
            even = [0, 2, 8, 10, 4, 6, 12, 14]
            odd = [index + 1 for index in even]
            return builder.fadd(_shuffle(builder, x, y, even), _shuffle(builder, x, y, odd))

        halves = pair_sums(pair_sums(*args[:2]), pair_sums(*args[2:]))
        return builder.fadd(halves, _shuffle(builder, halves, halves, [4, 5, 6, 7, 0, 1, 2, 3]))

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR, _VECTOR), build


@intrinsic
def running_sums(_: Any, vector: Any) -> Any:
    """In each lane, the sum of the lanes up to and including it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = args[0]
        for shift in (1, 2, 4):
            shifted = [LANES] * shift + list(range(LANES - shift))
            sums = builder.fadd(sums, _shuffle(builder, sums, _LLVM([0.0] * LANES), shifted))
        return sums

    return _VECTOR(_VECTOR), build


@kernel()
def total(vector: Any) -> Any:
    """The sum of all lanes."""
    return lane(running_sums(vector), LANES - 1)


@intrinsic
def count_below(_: Any, vector: Any, limits: Any) -> Any:
    """The number of lanes in which `vector` is less than `limits`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<", *args), ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, ir.IntType(64)))

    return types.int64(_VECTOR, _VECTOR), build


@intrinsic
def _frexp(_: Any, vector: Any) -> Any:
    """Positive normal numbers as m · 2^e, with m from √½ to √2."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits, shift = builder.bitcast(args[0], _INTS), _INTS([23] * LANES)
        least = _INTS([int(np.float32(0.5**0.5).view(np.int32))] * LANES)
        exponent = builder.ashr(builder.sub(bits, least), shift)
        mantissa = builder.bitcast(builder.sub(bits, builder.shl(exponent, shift)), _LLVM)
        parts = mantissa, builder.sitofp(exponent, _LLVM)
        return context.make_tuple(builder, signature.return_type, parts)

    return types.UniTuple(_VECTOR, 2)(_VECTOR), build


@kernel()
def log(vector: Any) -> Any:
    """The logarithm of positive normal numbers, to float32's precision: log m = 2 artanh s."""
    mantissa, exponent = _frexp(vector)
    s = (mantissa - splat(1)) / (mantissa + splat(1))
    square = s * s
    series = splat(2) + square * (splat(2 / 3) + square * (splat(2 / 5) + square * splat(2 / 7)))
    return exponent * splat(np.log(2)) + s * series


def _define(symbol: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=["contract"])

        return _VECTOR(_VECTOR, _VECTOR), build

    @overload(symbol, strict=False)
    def _(a: Any, b: Any) -> Any:
        return (lambda a, b: apply(a, b)) if a == b == _VECTOR else None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
