"""Take off what slides, PDFs, Markdown and LaTeX put round the data. Every line keeps its number."""

import re
from collections.abc import Callable
from functools import partial

from ufpm_core.formats.detect.sample import Sample
from ufpm_core.formats.readers.dialect import BRACKET_ENTRY, COLON_ENTRY, LABEL_NUMBER, LABEL_WORD
from ufpm_core.formats.spelling import BULLETS, WIDE_MARKS
from ufpm_core.formats.values import is_fraction


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


MARKDOWN_HEADER = re.compile(r"\|.*\n *+(?=.*\|)[ |:]*+-[ |:+-]*$", re.MULTILINE)
_FENCE = _lines(r"^[ \t]*```.*")
_LATEX_ROW = re.compile(
    r"\\\{.*\\\}|\\\\\s*$|\\(?:hline|(?:top|mid|bottom)rule|begin\{|end\{)|^\s*\$.*\$\s*$"
)
_LATEX = _lines(
    r"^[ \t]*\\(?:begin|end|caption|label|centering)\b.*|\\hline|\\(?:top|mid|bottom)rule"
    r"|\$|\\\\|\\[,;! ]|\\(?=[{}&%_])"
)
_RULE = _lines(r"^(?=.*(?:\|.*-|-.*\||---|===|───))[ \t|:+=─-]++$")
_OUTER_BAR = _lines(r"^ *\|(?=.*\|)")
_EMPHASIS = re.compile(r"(?<![^\s|])(\*\*?|__?|`)([^*_`|\n][^*`|\n]{0,999}?)\1(?![^\s|:,])")
_CODE = _lines(r"^[ \t]*`([^`\n]+)`[ \t]*$")
_BULLET = _lines(rf"^[ \t]*+(?:[{BULLETS}][ \t]*|[-–*·] +(?=[^\W\d]|[{{(\[`*]))")
_WIDE_MARK = re.compile(r"[\uff1a\u2236](?= ?\d?\.\d)|\.\d+[\uff0c\uff1b\u3001]")
# Such as [a, b] or t1: (a:0.5), but neither SPMF's 1 (0.5) nor an item called <b>.
_ENCLOSED = _lines(
    rf"(?i)^([ \t]*+(?:{LABEL_WORD}?{LABEL_NUMBER}(?: ?[:=.])?[ \t]++)?)(?:[(\[⟨]|<(?=.*:))(?![ \d.%]*\))"
    r"([^()\[\]⟨⟩<>{}\n]*+)[)\]⟩>][ \t,;]*$"
)
_ONE_CELL = _lines(r'^"((?:[^"\n]|"")*+)"[ \t]*$')
_DOUBLE_COLONS = re.compile(r"\d+(?:::[^:]+){2,}$")
# Entries as textbooks print them: (a, 0.9) and a=0.9.
_NUMBER = r"(-?(?:\d++(?:[.,]\d++)?|[.,]\d++)(?:[eE]-?\d++)?%?)(?![\w.])"
_PAIR = re.compile(rf"\( *+([^\s(),;:][^\n\t(),;:]{{0,99}}+)[,;] *+{_NUMBER} *\)|(?<=\w) ?= ?{_NUMBER}")


def without_fence(text: str) -> str:
    """Markdown's block of code, which may hold any format."""
    return _FENCE.sub("", text) if _FENCE.search(text, 0, 1000) else text


def without_markup(text: str) -> str:
    """The first lines decide, so large plain text is not gone through."""
    sample = Sample.of(text)
    for is_present, remove in _KINDS:
        if sample.lines and is_present(sample):
            text = remove(text)
            sample = Sample.of(text)
    return text


def with_colons(text: str, sample: Sample) -> str:
    """Respell (a, 0.9) and a=0.9 as native text. Without fractions, a=1 is an item."""
    values = [pair[2] or pair[3] for line in sample.lines for pair in _PAIR.finditer(line)]
    others = sample.count(COLON_ENTRY.search) or sample.count(BRACKET_ENTRY.search)
    if sample.mostly(_PAIR.search) and any(map(is_fraction, values)) and not others:
        return _PAIR.sub(r"\1:\2\3", text)
    return text


def _without_latex(text: str) -> str:
    return _LATEX.sub("", re.sub(r"(?<!\\)&", "\t", re.sub(r"_\{(\d+)\}", r"_\1", text)))


def _is_one_column(sample: Sample) -> bool:
    """Whole rows in quotes, as a spreadsheet saves a single column that has commas in it."""
    quoted = [cell[1] for line in sample.lines if (cell := _ONE_CELL.match(line))]
    return not sample.separator and any(re.search("[,;|]", cell) for cell in quoted)


def _is_barred_list(line: str) -> bool:
    return " | " in line and bool(COLON_ENTRY.search(line) or BRACKET_ENTRY.search(line) or "{" in line)


_KINDS: tuple[tuple[Callable[[Sample], object], Callable[[str], str]], ...] = (
    (lambda s: s.mostly(_LATEX_ROW.search), _without_latex),
    (lambda s: any(map(_RULE.match, s.lines[:5])), partial(_RULE.sub, "")),
    (lambda s: s.throughout(_BULLET.match), partial(_BULLET.sub, "")),
    (lambda s: s.throughout(_CODE.match), partial(_CODE.sub, r"\1")),
    (
        lambda s: s.throughout(_EMPHASIS.match) or (s.separator == "|" and s.count(_EMPHASIS.search)),
        partial(_EMPHASIS.sub, r"\2"),
    ),
    (
        lambda s: s.mostly(_WIDE_MARK.search),
        lambda text: text.translate(str.maketrans(WIDE_MARKS, "::,,;{}")),
    ),
    (lambda s: s.throughout(_OUTER_BAR.match), partial(_OUTER_BAR.sub, "")),
    (lambda s: s.holds(_is_barred_list), lambda text: text.replace("|", "\t")),
    (lambda s: s.throughout(_DOUBLE_COLONS.match), lambda text: text.replace("::", "\t")),
    (_is_one_column, partial(_ONE_CELL.sub, lambda cell: cell[1].replace('""', '"'))),
    (lambda s: s.throughout(_ENCLOSED.match), partial(_ENCLOSED.sub, r"\1{\2}")),
)
