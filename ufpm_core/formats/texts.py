"""Many short texts: in a Python list when the input is small, and held by pyarrow when it is large."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ufpm_core.formats.values import ROUNDED_ONE

Places = NDArray[np.integer[Any]]
Text = TypeVar("Text")


class Texts(Protocol):
    def __len__(self) -> int: ...

    def listed(self) -> list[str]: ...

    def at(self, places: Places) -> "Texts": ...

    def starting(self, prefix: str) -> NDArray[np.bool_]: ...

    def blank(self) -> NDArray[np.bool_]: ...

    def numbers(self, value_of: Callable[[str], float]) -> NDArray[np.float64]: ...

    def numbered_after(self, earlier: Sequence["Texts"]) -> tuple["Texts", NDArray[np.int32]]:
        """Of the earlier texts and then these: the distinct ones, and each text's place among them."""


@dataclass(frozen=True)
class PlainTexts:
    texts: list[str]

    def __len__(self) -> int:
        return len(self.texts)

    def listed(self) -> list[str]:
        return self.texts

    def at(self, places: Places) -> Texts:
        return PlainTexts([self.texts[place] for place in places.tolist()])

    def starting(self, prefix: str) -> NDArray[np.bool_]:
        return np.array([text.startswith(prefix) for text in self.texts], np.bool_)

    def blank(self) -> NDArray[np.bool_]:
        return np.array([not text for text in self.texts], np.bool_)

    def numbers(self, value_of: Callable[[str], float]) -> NDArray[np.float64]:
        return np.array(list(map(value_of, self.texts)), np.float64)

    def numbered_after(self, earlier: Sequence[Texts]) -> tuple[Texts, NDArray[np.int32]]:
        distinct, places = numbered(text for part in (*earlier, self) for text in part.listed())
        return PlainTexts(distinct), places


def numbered(texts: Iterable[Text]) -> tuple[list[Text], NDArray[np.int32]]:
    """The distinct texts as they first appear, and each text's place among them."""
    texts = list(texts)
    place_of = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return list(place_of), np.fromiter(map(place_of.__getitem__, texts), np.int32, len(texts))


def probabilities(values: NDArray[np.float64], certain: bool) -> NDArray[np.float64]:
    """NaN where a value is no probability. With `certain` they are quantities, and any above 0 gives 1."""
    if certain:
        return np.where(np.isfinite(values), values > 0, np.nan)
    if len(values) and values.min() >= 0 and values.max() <= 1:
        return values
    return np.where((values >= 0) & (values <= ROUNDED_ONE), np.minimum(values, 1), np.nan)
