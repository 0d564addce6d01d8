"""Floats in registers, for Numba kernels whose sums must not go through memory.

LLVM maps a vector on to whatever the processor has (AVX2, AVX-512, NEON). Offsets count floats
from the start of a C-contiguous float32 array, and are not checked. `lanes`, the number of floats,
is a constant power of two.
"""

import math
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import config, extending, types
from numba.core import cgutils
from numba.extending import models, register_model

intrinsic: Any = extending.intrinsic  # its own annotation counts the typing context as an argument
WIDTH = 16
FEATURES = config.CPU_FEATURES or binding.get_host_cpu_features().flatten()  # type: ignore[attr-defined]
WIDEST = 32 if "+avx512f" in FEATURES else WIDTH  # two registers' worth keeps both adders busy


class VectorType(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(name=f"float32x{lanes}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.VectorType(ir.FloatType(), numba_type.lanes))


def round_up(size: int) -> int:
    """The least whole number of vectors' worth of floats that holds `size`."""
    return -(-size // WIDTH) * WIDTH


def aligned_empty(*shape: int) -> np.ndarray:
    """A float32 array in which no vector straddles two cache lines."""
    size = math.prod(shape)
    spare = np.empty(size + WIDTH, np.float32)
    start = -spare.ctypes.data // spare.itemsize % WIDTH
    return spare[start : start + size].reshape(shape)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: Any) -> Any:
    array_type = signature.args[0]
    if array_type.dtype != types.float32 or array_type.layout != "C":
        raise TypeError(f"Expected a C-contiguous float32 array, got {array_type}.")
    data = context.make_array(array_type)(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        address = _address(context, builder, signature, arguments, vector)
        return builder.load(address, align=4, typ=vector)

    return VectorType(lanes.literal_value)(array, types.intp, lanes), emit


@intrinsic
def store(typing: Any, array: Any, offset: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, arguments[2].type)
        builder.store(arguments[2], address, align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, value), emit


@intrinsic
def add_scaled(typing: Any, total: Any, factor: Any, value: Any) -> Any:
    """`total + factor * value`, for a scalar `factor`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, factor, value = arguments
        vector, lanes = total.type, total.type.count
        first = builder.insert_element(ir.Constant(vector, None), factor, ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), lanes), None)
        factors = builder.shuffle_vector(first, first, everywhere)
        kind = ir.FunctionType(vector, [vector] * 3)
        fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{lanes}f32")
        return builder.call(fused, [factors, value, total])

    return total(total, types.float32, total), emit


@intrinsic(prefer_literal=True)
def zero(typing: Any, lanes: Any) -> Any:
    vector = VectorType(lanes.literal_value)
    return vector(lanes), lambda context, *_: ir.Constant(context.get_value_type(vector), None)
