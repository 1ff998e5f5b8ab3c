"""A vector of eight float32 for Numba, with +, -, * and /.

Numba's own vectoriser gains little on loops as short as a row of topics. These are LLVM's
portable vectors, so they become whatever instructions the CPU has. Nothing checks bounds.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model

# Its declared type keeps the first parameter, a typing context that callers do not pass.
intrinsic: Any = extending.intrinsic

LANES = 8
_INT = ir.IntType(32)
_LLVM = ir.VectorType(ir.FloatType(), LANES)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: _Vector) -> None:
        super().__init__(manager, numba_type, _LLVM)


_VECTOR = _Vector("float32x8")


def padded_zeros(n_rows: int, n_columns: int) -> np.ndarray:
    """Float32 zeros whose rows are whole vectors, starting on a cache line."""
    width = -(-n_columns // LANES) * LANES
    memory = np.zeros(n_rows * width + 16, np.float32)
    first = -memory.ctypes.data % 64 // 4
    return memory[first : first + n_rows * width].reshape(n_rows, width)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(builder.gep(array.data, [args[1]]), _LLVM.as_pointer())


def _shuffle(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_INT, LANES), lanes))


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
def splat(_: Any, value: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_LLVM(ir.Undefined), args[0], _INT(0))
        return _shuffle(builder, first, first, [0] * LANES)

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


@intrinsic
def count_below(_: Any, vector: Any, limits: Any) -> Any:
    """The number of lanes in which `vector` is less than `limits`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<", *args), ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, ir.IntType(64)))

    return types.int64(_VECTOR, _VECTOR), build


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
