"""Sixteen floats in registers, for Numba kernels whose sums must not go through memory.

LLVM maps the vector on to whatever the processor has (AVX2, AVX-512, NEON). Offsets count floats
from the start of a C-contiguous float32 array, and are not checked.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

intrinsic: Any = extending.intrinsic  # its own annotation counts the typing context as an argument
WIDTH = 16
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"float32x{WIDTH}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


vector = VectorType()


def round_up(size: int) -> int:
    """The least whole number of vectors' worth of floats that holds `size`."""
    return -(-size // WIDTH) * WIDTH


def aligned_empty(*shape: int) -> np.ndarray:
    """A float32 array in which no vector straddles two cache lines."""
    size = math.prod(shape)
    spare = np.empty(size + WIDTH, np.float32)
    start = -spare.ctypes.data // spare.itemsize % WIDTH
    return spare[start : start + size].reshape(shape)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array_type = signature.args[0]
    if array_type.dtype != types.float32 or array_type.layout != "C":
        raise TypeError(f"Expected a C-contiguous float32 array, got {array_type}.")
    data = context.make_array(array_type)(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), VECTOR.as_pointer())


@intrinsic
def load(typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4, typ=VECTOR)

    return vector(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, offset: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, vector), emit


@intrinsic
def add_scaled(typing: Any, total: Any, factor: Any, value: Any) -> Any:
    """`total + factor * value`, for a scalar `factor`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, factor, value = arguments
        first = builder.insert_element(ir.Constant(VECTOR, None), factor, ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        factors = builder.shuffle_vector(first, first, everywhere)
        kind = ir.FunctionType(VECTOR, [VECTOR] * 3)
        fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{WIDTH}f32")
        return builder.call(fused, [factors, value, total])

    return vector(vector, types.float32, vector), emit


@intrinsic
def zero(typing: Any) -> Any:
    return vector(), lambda *_: ir.Constant(VECTOR, None)
