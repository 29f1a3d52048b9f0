"""A part has up to thousands of frames, which differ in few values. The pool holds each value once."""

from typing import Any


class Pool:
    """A dict is stored as a list: the number of its keys' list, then the numbers of its values.

    A list is stored as -1, then the numbers of its members. browser/learn/pool.js reads them back.

    >>> pool = Pool()
    >>> pool.add({"p": 0.5}), pool.add({"p": [0.5]}), pool.values
    (3, 5, ['p', [-1, 0], 0.5, [1, 2], [-1, 2], [1, 4]])
    """

    def __init__(self) -> None:
        self._numbers: dict[tuple[type, Any], int] = {}
        self.values: list[Any] = []

    def add(self, value: Any) -> int:
        if isinstance(value, dict):
            value = (self.add(list(value)), *map(self.add, value.values()))
        elif isinstance(value, list | tuple):
            value = (-1, *map(self.add, value))
        elif isinstance(value, float):
            value = round(value, 4)  # a length in a picture; every number that is shown is a string
        # The type keeps True, 1 and 1.0 apart.
        number = self._numbers.setdefault((type(value), value), len(self.values))
        if number == len(self.values):
            self.values.append(list(value) if isinstance(value, tuple) else value)
        return number
