"""Take off what slides, PDFs, Markdown and LaTeX put round the data. Every line keeps its number."""

import re
from collections.abc import Callable

from ufpm_core.formats.sniffing import BRACKET_ENTRY, COLON_ENTRY, LABEL_NUMBER, LABEL_WORD, Sample
from ufpm_core.formats.spelling import BULLETS, WIDE_MARKS

_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)
_LATEX_ROW = re.compile(
    r"\\\{.*\\\}|\\\\\s*$|\\(?:hline|(?:top|mid|bottom)rule|begin\{|end\{)|^\s*\$.*\$\s*$"
)
_LATEX = re.compile(
    r"^[ \t]*\\(?:begin|end|caption|label|centering)\b.*|\\hline|\\(?:top|mid|bottom)rule"
    r"|\$|\\\\|\\[,;! ]|\\(?=[{}&%_])",
    re.MULTILINE,
)
_BULLET = re.compile(rf"^[ \t]*+(?:[{BULLETS}][ \t]*|[-–*·] +(?=[^\W\d]|[{{(\[]))", re.MULTILINE)
_WIDE_MARK = re.compile(r"[\uff1a\u2236](?= ?\d?\.\d)|\.\d+[\uff0c\uff1b\u3001]")
_ASCII_MARKS = str.maketrans(WIDE_MARKS, "::,,;{}")
_RULE = re.compile(r"^(?=.*\|)[ |:]*+-[ |:+-]*$", re.MULTILINE)
_OUTER_BAR = re.compile(r"^ *\|(?=.*\|)", re.MULTILINE)
_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")
# Such as [a, b] or t1: (a:0.5), but neither SPMF's 1 (0.5) nor an item called <b>.
_ENCLOSED = re.compile(
    rf"^([ \t]*+(?:{LABEL_WORD}?{LABEL_NUMBER}(?: ?[:=.])?[ \t]++)?)(?:[(\[⟨]|<(?=.*:))(?![ \d.%]*\))"
    r"([^()\[\]⟨⟩<>{}\n]*+)[)\]⟩>][ \t,;]*$",
    re.MULTILINE | re.IGNORECASE,
)


def without_markup(text: str) -> str:
    """The first lines decide, so large plain text is not gone through."""
    sample = Sample.of(text)
    for is_present, remove in _KINDS:
        if sample.lines and is_present(sample):
            text = remove(text)
            sample = Sample.of(text)
    return text


def _without_latex(text: str) -> str:
    text = re.sub(r"(?<!\\)&", "\t", re.sub(r"_\{(\d+)\}", r"_\1", text))
    return _LATEX.sub("", text)


def _without_frame(text: str) -> str:
    """A Markdown table's rule and outer bars."""
    text = _RULE.sub("", text)
    return _OUTER_BAR.sub("", text) if Sample.of(text).throughout(_OUTER_BAR.match) else text


def _is_barred_list(line: str) -> bool:
    return " | " in line and bool(COLON_ENTRY.search(line) or BRACKET_ENTRY.search(line) or "{" in line)


_KINDS: tuple[tuple[Callable[[Sample], object], Callable[[str], str]], ...] = (
    (lambda sample: _FENCE.match(sample.lines[0]), lambda text: _FENCE.sub("", text)),
    (lambda sample: sample.mostly(_LATEX_ROW.search), _without_latex),
    (lambda sample: sample.throughout(_BOLD.match), lambda text: _BOLD.sub(r"\1", text)),
    (lambda sample: sample.throughout(_BULLET.match), lambda text: _BULLET.sub("", text)),
    (lambda sample: sample.mostly(_WIDE_MARK.search), lambda text: text.translate(_ASCII_MARKS)),
    (lambda sample: sample.separator == "|", _without_frame),
    (lambda sample: sample.holds(_is_barred_list), lambda text: text.replace("|", "\t")),
    (lambda sample: sample.throughout(_ENCLOSED.match), lambda text: _ENCLOSED.sub(r"\1{\2}", text)),
)
