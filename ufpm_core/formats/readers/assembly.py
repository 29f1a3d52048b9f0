"""The last step of every reader: settle repeats and zeros, and make the Database."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ufpm_core.errors import InputError
from ufpm_core.formats.reading import Reading, cited
from ufpm_core.model.database import Database
from ufpm_core.model.notation import counted

NO_DATA = "There are no transactions here. Write one on each line, such as a:0.5 b:0.4."


def assemble(
    entries: Database, place_of: Callable[[int], str], format: str, notes: Iterable[str], certain: bool
) -> Reading:
    """`entries` may still hold repeats and zeros. `place_of` says where an entry was, as "Line 3"."""
    if not len(entries):
        raise InputError(NO_DATA)
    notes = list(notes)
    if certain:
        present = entries.probabilities > 0
        if not present.all():
            places, place_of_any = np.flatnonzero(present), place_of
            entries, place_of = _only(entries, present), lambda entry: place_of_any(int(places[entry]))
        entries = entries.as_certain()
    earlier, later = _repeats(entries)
    if len(later):
        notes.append(_repeat_note(entries, earlier, later, place_of))
    if len(later) or not entries.probabilities.min(initial=1):
        kept = entries.probabilities > 0
        kept[later] = False
        entries = _only(entries, kept)
    return Reading(entries, format, (*notes, *_case_notes(entries.items)))


def _repeats(entries: Database) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pairs of entries for one item in one transaction."""
    none = np.empty(0, np.intp)
    codes, starts = entries.codes, entries.starts
    rising = np.ones(len(codes) + 1, dtype=bool)
    np.greater(codes[1:], codes[:-1], out=rising[1:-1])
    rising[starts] = True
    if rising.all():
        return none, none
    key_type: Any = np.uint32 if len(entries) * len(entries.items) < 2**32 else np.uint64
    keys = np.repeat(np.arange(len(entries), dtype=key_type) * key_type(len(entries.items)), np.diff(starts))
    keys += codes.view(np.uint32)
    ordered = np.sort(keys)
    is_repeat = ordered[1:] == ordered[:-1]
    del ordered
    if not is_repeat.any():
        return none, none
    order = np.argsort(keys, kind="stable")
    del keys
    return order[:-1][is_repeat], order[1:][is_repeat]


def _repeat_note(
    entries: Database, earlier: NDArray[np.intp], later: NDArray[np.intp], place_of: Callable[[int], str]
) -> str:
    values = entries.probabilities
    clashes = np.flatnonzero(values[earlier] != values[later])
    pair = clashes[later[clashes].argmin()] if len(clashes) else later.argmin()
    first, second = int(earlier[pair]), int(later[pair])
    opening = f"{place_of(second)}: {cited(entries.items[entries.codes[second]])} is in one transaction twice"
    if len(clashes):
        where = "" if place_of(first) == place_of(second) else f" ({place_of(first).lower()})"
        raise InputError(f"{opening}, with {values[first]:.15g}{where} and {values[second]:.15g}. Keep one.")
    others = f" The data has {len(later):,} such repeats." if len(later) > 1 else ""
    return f"{opening}; the repeat is dropped and it counts once.{others}"


def _only(entries: Database, kept: NDArray[np.bool_]) -> Database:
    places = np.flatnonzero(kept)
    codes = entries.codes[places]
    used = np.zeros(len(entries.items), dtype=bool)
    used[codes] = True
    return Database(
        tuple(name for name, is_used in zip(entries.items, used, strict=True) if is_used),
        np.searchsorted(places, entries.starts).astype(np.int64),
        codes if used.all() else (np.cumsum(used, dtype=np.int32) - 1)[codes],
        entries.probabilities[places],
        ids=entries.ids,
    )


def _case_notes(items: tuple[str, ...]) -> list[str]:
    first: dict[str, str] = {}
    alike = [name for name in items if first.setdefault(_likeness(name), name) != name]
    if not alike:
        return []
    others = f" The same goes for {counted(len(alike) - 1, 'other name')}." if len(alike) > 1 else ""
    pair = f"{cited(first[_likeness(alike[0])])} and {cited(alike[0])}"
    how = "in case" if alike[0].casefold() == first[_likeness(alike[0])].casefold() else "slightly"
    return [f"{pair} differ only {how}, and count as two items.{others}"]


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".0").rstrip(".")
