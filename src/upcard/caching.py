"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_property(Generic[T]):
    """Before Python 3.12 the standard one takes a lock, so all tables wait while a thread works on one."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, owner: object, _: type) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        result = owner.__dict__[self._name] = self._work(owner)
        return result
