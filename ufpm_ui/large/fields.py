"""The page's boxes for numbers, which live in the address."""

import re
from dataclasses import dataclass
from typing import Any

from ufpm_core import InputError
from ufpm_ui.shell import address
from ufpm_ui.widgets.controls import box

_THOUSANDS = re.compile(r"[, ](?=\d{3}\b)")


@dataclass(frozen=True)
class Number:
    """In a text box. Streamlit's number box holds back a bad number, so a button would use the old one."""

    name: str
    label: str
    default: float | None  # None for no limit
    least: float  # an int for whole numbers
    most: float

    def show(self, placeholder: str = "", **style: Any) -> None:
        box(self.label, self.name, self._default_text(), placeholder=placeholder, width=115, **style)

    def value(self) -> Any:
        """Raises InputError if the box holds no number in the range."""
        text = address.value(self.name, self._default_text()).strip()
        if not text and self.default is None:
            return None
        is_whole = isinstance(self.least, int)
        try:
            number = int(_THOUSANDS.sub("", text)) if is_whole else float(text)
        except ValueError:
            number = None
        if number is None or not self.least <= number <= self.most:
            kind = "whole number" if is_whole else "number"
            limits = f"from {self.least:,.15g} to {self.most:,.15g}"
            raise InputError(f"{self.label} must be a {kind} {limits}, not '{text[:40]}'.")
        return number

    def _default_text(self) -> str:
        return "" if self.default is None else f"{self.default:,}"
