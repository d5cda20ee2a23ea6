"""The LLVM instructions that stand for the small functions of `kernel` and `lanes` in compiled code.

They name no processor: LLVM splits a vector into those that the machine has.
"""

import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from artsim.core import kernel, lanes
from artsim.core.lanes import BLOCK

_NEVER_NAN = ("nnan", "nsz")


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, _vector(manager.lookup(kind.dtype).get_value_type()))


def _instruction(function: Callable[..., Any], result: Callable[..., Any]) -> Callable[[Any], None]:
    """Compile calls of `function` to what the decorated function emits. `result` gives their type."""

    def register(emit: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            operands = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *operands) or context.get_dummy_value()

        type_callable(function)(lambda _: result)
        lower_builtin(function, types.VarArg(types.Any))(lower)

    return register


def _vector(element: Any) -> Any:
    return ir.VectorType(element, BLOCK)


def _in_each_lane(builder: Any, value: Any) -> Any:
    one = builder.insert_element(_vector(value.type)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, _vector(ir.IntType(32))(None))


def _call(builder: Any, name: str, *operands: Any, result: Any = None, **flags: Any) -> Any:
    kind = operands[0].type
    signature = ir.FunctionType(result or kind, [operand.type for operand in operands])
    name = f"llvm.{name}.v{BLOCK}{kind.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), operands, **flags)


def _address(builder: Any, data: Any, start: Any) -> Any:
    return builder.bitcast(builder.gep(data, [start]), _vector(data.type.pointee).as_pointer())


def _is_whole(values: Any) -> bool:
    return isinstance(values.type.element, ir.IntType)


@_instruction(kernel.popcount, lambda word: types.int64)
def _popcount(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@_instruction(kernel.larger, lambda a, b: types.float64)
def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b, flags=_NEVER_NAN), a, b, flags=_NEVER_NAN)


@_instruction(kernel.padded, lambda count: types.int64)
def _padded(builder: Any, count: Any) -> Any:
    whole = builder.and_(builder.add(count, count.type(kernel.LANES - 1)), count.type(-kernel.LANES))
    return builder.select(builder.icmp_signed("<", count, count.type(3)), count, whole)  # a vector is slower


@_instruction(lanes.load, lambda array, start: Lanes(array.dtype))
def _load(builder: Any, data: Any, start: Any) -> Any:
    return builder.load(_address(builder, data, start), align=1)


@_instruction(lanes.repeated, lambda array, i: Lanes(array.dtype))
def _repeated(builder: Any, data: Any, i: Any) -> Any:
    return _in_each_lane(builder, builder.load(builder.gep(data, [i])))


@_instruction(lanes.store, lambda array, start, values: types.none)
def _store(builder: Any, data: Any, start: Any, values: Any) -> None:
    builder.store(values, _address(builder, data, start), align=1)


@_instruction(lanes.zero_sums, lambda: Lanes(types.uint16))
def _zero_sums(_builder: Any) -> Any:
    return _vector(ir.IntType(16))(None)


@_instruction(lanes.capped_sum, lambda a, b: a)
def _capped_sum(builder: Any, a: Any, b: Any) -> Any:
    return _call(builder, "uadd.sat", a, builder.zext(b, a.type))


@_instruction(lanes.excess, lambda a, b: a)
def _excess(builder: Any, a: Any, b: Any) -> Any:
    return _call(builder, "usub.sat", a, b)


@_instruction(lanes.shared_bits, lambda a, b: a)
def _shared_bits(builder: Any, a: Any, b: Any) -> Any:
    return _call(builder, "ctpop", builder.and_(a, b))


@_instruction(lanes.minus, lambda a, b: max(a, b, key=lambda kind: kind.dtype.bitwidth))
def _minus(builder: Any, a: Any, b: Any) -> Any:
    if _is_whole(b):
        return builder.sub(a, builder.zext(b, a.type))
    return builder.fsub(builder.sitofp(a, b.type), b)


@_instruction(lanes.times, lambda a, b: a)
def _times(builder: Any, a: Any, b: Any) -> Any:
    return builder.fmul(a, b)


@_instruction(lanes.at_least, lambda values, limit: types.int64)
def _at_least(builder: Any, values: Any, limit: Any) -> Any:
    if _is_whole(values):
        limits = _in_each_lane(builder, builder.trunc(limit, values.type.element))
        truths = builder.icmp_signed(">=", values, limits)
    else:
        truths = builder.fcmp_ordered(">=", values, _in_each_lane(builder, limit))
    return builder.zext(builder.bitcast(truths, ir.IntType(BLOCK)), ir.IntType(64))


@_instruction(lanes.only, lambda chosen, values: values)
def _only(builder: Any, chosen: Any, values: Any) -> Any:
    truths = builder.bitcast(builder.trunc(chosen, ir.IntType(BLOCK)), _vector(ir.IntType(1)))
    return builder.select(truths, values, values.type([-math.inf] * BLOCK))


@_instruction(lanes.largest, lambda values: types.float64)
def _largest(builder: Any, values: Any) -> Any:
    return _call(builder, "vector.reduce.fmax", values, result=values.type.element, fastmath=_NEVER_NAN)


@_instruction(lanes.first_lane, lambda chosen: types.int64)
def _first_lane(builder: Any, chosen: Any) -> Any:
    return builder.cttz(chosen, cgutils.true_bit)
