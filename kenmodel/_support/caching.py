"""A bounded cache for work that takes a deadline, which `lru_cache` would make part of the key."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """It is emptied whenever the sizes of its values would pass the capacity."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._used = capacity, 0
        self._values: dict[Hashable, T] = {}
        self.get = self._values.get

    def put(self, key: Hashable, value: T, size: int = 1) -> None:
        if self._used + size > self._capacity:
            self.cache_clear()
        self._values[key] = value
        self._used += size

    def cache_clear(self) -> None:
        """Named as in `functools`, so that whoever empties those caches finds this one too."""
        self._values.clear()
        self._used = 0
