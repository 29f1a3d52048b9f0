"""An itemset as people type it."""

import csv
from collections.abc import Iterable

from ufpm_core.errors import InputError
from ufpm_core.formats.spelling import native_name
from ufpm_core.model.notation import comma_safe
from ufpm_core.reference.events import Items

MAX_SIZE = 40


def find_itemset(given: str | Iterable[str], items: Items) -> Items:
    """The data's items that are meant, each once. Text parts them by commas or spaces; braces are optional.

    Where every name is one letter, they may also run together, as in the lattice's labels.

    >>> find_itemset("{b, a}", ("a", "b")), find_itemset('"x,y" a', ("a", "x,y"))
    (('b', 'a'), ('x,y', 'a'))
    >>> find_itemset("ba", ("a", "b"))
    ('b', 'a')
    """
    known = set(items)
    names = _split(given, known) if isinstance(given, str) else [str(name) for name in given]
    if not names:
        raise InputError(f"Name an itemset, such as {spell_itemset(items[:2])}.")
    for name in names:
        if name not in known:
            like = [item for item in items if item.casefold() == name.casefold()]
            listed = ", ".join(map(comma_safe, items[:12]))
            some = f"Its items are {listed}{', …' * (len(items) > 12)}."
            some += " Put a name with a comma in double quotes." * any("," in item for item in items)
            raise InputError(
                f"The data has no item '{name[:40]}'. {f'Did you mean {like[0]}?' if like else some}"
            )
    if len(set(names)) > MAX_SIZE:
        raise InputError(f"An itemset to explain can have up to {MAX_SIZE} items, not {len(set(names)):,}.")
    return tuple(dict.fromkeys(names))


def spell_itemset(itemset: Items) -> str:
    """Text that `find_itemset` reads back."""
    return ",".join(map(native_name, itemset))


def _split(text: str, known: set[str]) -> list[str]:
    text = text.strip()
    if text in known:
        return [text]
    if text.startswith("{") and text.endswith("}"):
        text = text[1:-1]
    readings = []
    for separator in ",; ":
        try:
            [cells] = csv.reader([" ".join(text.splitlines())], delimiter=separator, skipinitialspace=True)
        except csv.Error as error:
            raise InputError("That is too long to be an itemset.") from error
        readings.append([name for cell in cells if (name := cell if cell in known else cell.strip())])
    if all(len(item) == 1 for item in known) and known.issuperset(text):
        return list(text)
    return max(readings, key=lambda names: (known.issuperset(names), len(known.intersection(names))))
