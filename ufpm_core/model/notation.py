"""How a count and an itemset are written, wherever they are shown."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "node"), counted(1200, "node")
    ('1 node', '1,200 nodes')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def comma_safe(name: str) -> str:
    return quoted(name) if "," in name else name


def braces(items: Iterable[str]) -> str:
    """
    >>> print(braces(["tea", "nails, 5 cm"]))
    {tea,"nails, 5 cm"}
    """
    return "{" + ",".join(map(comma_safe, items)) + "}"
