"""Between data as it is written, with its shorthands, and data as forms see it, with none.

`types` is always what the format allows in that place. It is empty where anything goes.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_origin

from ...spec.loading.validation import model_among, types_under
from ...spec.saving.restating import paired, same
from ...spec.saving.yamltext import Line, flow
from ...spec.source import Source
from ...spec.values import BadValueError, Plain, convert, resolve, whole

Types = list[Any]


def opened(written: Any, types: Types) -> tuple[Any, Callable[[Any], Any]]:
    """One level spelt out, and the way back to the shorthand for what still fits it."""
    if written is None or not types:
        return written, _as_it_is
    if get_origin(types[0]) is tuple and not isinstance(written, list):
        return [written], lambda items: items[0] if _is_lone(items) else items
    key = getattr(model_among(types, written), "shorthand", None)
    if key and not isinstance(written, dict):

        def closed(keys: Any) -> Any:
            fits = isinstance(keys, dict) and list(keys) == [key]
            return keys[key] if fits and not isinstance(keys[key], dict | None) else keys

        return {key: written}, closed
    return written, _as_it_is


def expanded(written: Any, types: Types) -> Any:
    """Unquoted words get the type that their place wants. An expression becomes a `Line`."""
    value = opened(written, types)[0]
    if isinstance(value, dict):
        return {key: expanded(item, types_under(types, value, key)) for key, item in value.items()}
    if isinstance(value, list):
        inner = types_under(types, value, 0)
        return [expanded(item, inner) for item in value]
    if isinstance(value, int | float) and types and (str in types or _is_source(types)):
        value = Plain(flow(value))
    if not isinstance(value, str):
        return value
    if _is_source(types):
        return Line(value)
    if not isinstance(value, Plain):
        return value
    for wanted, kind in ((bool, "flag"), (int, "number"), (float, "number")):
        if wanted in types and not value.endswith("%"):
            with suppress(BadValueError):
                return convert(value, kind)  # type: ignore[arg-type]
    return str(value) if str in types else resolve(value)


def restated(written: Any, types: Types, new: Any) -> Any:
    """`new`, written as `written` is: its shorthands, its keys' order, and what has not changed."""
    if written is not None and same(expanded(written, types), expanded(new, types), ordered=False):
        return written
    old, closed = opened(written, types)
    if written is not None:
        new = opened(new, types)[0]
    if isinstance(new, dict):
        old = old if isinstance(old, dict) else {}
        keys = {getattr(key, "was", key): key for key in new}
        order = [*(was for was in old if was in keys), *(was for was in keys if was not in old)]
        pairs = ((keys[was], old.get(was)) for was in order)
        return closed({k: restated(was, types_under(types, new, k), new[k]) for k, was in pairs})
    if isinstance(new, list):
        old, inner = old if isinstance(old, list) else [], types_under(types, new, 0)
        numbers = paired(*([expanded(item, inner) for item in items] for items in (old, new)))
        pairs = zip(numbers, new, strict=True)
        return closed([restated(None if n is None else old[n], inner, item) for n, item in pairs])
    if isinstance(new, str):
        return Line(whole(new)) if _is_source(types) else whole(str(new))
    return new


def _as_it_is(value: Any) -> Any:
    return value


def _is_lone(items: Any) -> bool:
    return isinstance(items, list) and len(items) == 1 and not isinstance(items[0], list | None)


def _is_source(types: Types) -> bool:
    return any(type(each) is type and issubclass(each, Source) for each in types)
