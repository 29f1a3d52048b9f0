import csv
import io
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.oracle import AWKWARD_NAMES
from ufpm_core import Rule, read, rules
from ufpm_core.algorithms import GROWTH, Algorithm
from ufpm_core.analysis import candidate_matrix, compare, explain, sweep
from ufpm_core.analysis.figures import FIGURES
from ufpm_core.analysis.lattice import lattice
from ufpm_core.generate import generate
from ufpm_core.model.threshold import Minsup
from walkthroughs.compare import why
from walkthroughs.compare.charts.bounds import bounds_axis
from walkthroughs.compare.charts.counts import against_minsup, false_by_size, scoreboard_charts
from walkthroughs.compare.charts.files import chart_pdf, chart_svg
from walkthroughs.compare.charts.lattice import lattice_chart
from walkthroughs.compare.charts.model import Dot, Label, value_axis
from walkthroughs.compare.charts.page import chart_html
from walkthroughs.compare.reports import reproduce
from walkthroughs.compare.scoreboard import headline, score_table, settings_line

SVG = "{http://www.w3.org/2000/svg}"


def words(chart):
    return " ".join(text.text for text in ElementTree.fromstring(chart_svg(chart)).iter(f"{SVG}text"))


def test_bars_are_as_high_as_their_counts():
    chart = false_by_size(compare("example:thesis"), "")
    groups = ElementTree.fromstring(chart_svg(chart)).iter(f"{SVG}g")
    heights = {
        group[0].text: float(group[1].get("height")) for group in groups if group[0].tag == f"{SVG}title"
    }
    unit = heights["CUF, itemset size 3: 12"] / 12
    assert len(heights) == 20
    assert list(heights.values()) == pytest.approx([unit * int(tip.split()[-1]) for tip in heights], abs=0.01)


def test_a_pdf_is_text_and_lines_and_names_its_settings():
    settings = settings_line("The running example", read("example:thesis"), Minsup.parse(2), "name")
    [page] = PdfReader(io.BytesIO(chart_pdf(scoreboard_charts(compare("example:thesis"), settings)[0]))).pages
    text = " ".join(page.extract_text().split())
    assert "10 transactions, 7 items; minsup 2 (20%); order by name" in text
    assert {"47", "41", "43", "38", "36", "Tube-P"} <= set(text.split())
    assert not page.images


def test_a_log_axis_names_its_measure_and_keeps_zero_apart():
    axis = value_axis([0, 1, 5000], "False positives")
    assert axis.title == "False positives (log scale)"
    assert 0 == axis.share(0) < axis.share(1) < axis.share(5000) < 1


@pytest.mark.parametrize("key", ["5.18", "5.50", "blimp-3a", "blimp-3c"])
def test_runs_over_budget_are_a_labelled_gap(key):
    figure = replace(FIGURES[key], distributions=FIGURES[key].distributions[-2:])
    [chart] = reproduce(figure, data=generate(100, 12, 6), minsup=1, budget=20, repeats=1).charts
    assert "No false positives" not in words(chart)
    assert "is over budget of 20 candidates" in words(chart)
    for panel in chart.panels:
        labels = [mark.text for mark in panel.marks if isinstance(mark, Label)]
        assert labels
        assert all(text.isdigit() or text == "No run finished" for text in labels)


def test_a_figure_has_a_panel_for_each_algorithm_with_every_distribution():
    report = reproduce(FIGURES["5.50"], data=generate(150, 12, 6), name="mine.dat", minsup=1)
    [chart], runs = report.charts, list(csv.DictReader(report.numbers["figure-5.50-runs"].splitlines()))
    assert [panel.title for panel in chart.panels] == ["CUF*", "Tube-S", "Tube-P"]
    for panel in chart.panels:
        dots = [mark for mark in panel.marks if isinstance(mark, Dot)]
        assert len({dot.style for dot in dots}) == 15
        assert sum(dot.y for dot in dots) == sum(
            int(r["false_positives"]) for r in runs if r["name"] == panel.title
        )
    assert "mine.dat: 150 transactions" in words(chart)


def test_a_sweep_in_percent_is_drawn_in_percent():
    chart = against_minsup(
        sweep("example:thesis", ["10%", "50%"], ["cuf"]), "candidates", "", 2, percent_of=10
    )
    assert chart.panels[0].x.title == "minsup (%)"
    assert [x for x, _ in chart.panels[0].marks[1].points] == [10, 50]


def test_names_stay_text():
    data = read([dict.fromkeys(AWKWARD_NAMES, 0.9)] * 2)
    for names in (AWKWARD_NAMES[:4], AWKWARD_NAMES[4:]):
        drawn = lattice_chart(lattice(candidate_matrix(data, 1.5, ["puf"]), names), 0, "<i>&")
        bounds = bounds_axis(explain(data, names, 1.5), "")
        for chart in (drawn, bounds):
            assert all(name in words(chart) for name in names)
            assert "<b>" not in chart_html(chart)
            assert chart_pdf(chart).startswith(b"%PDF")


def test_a_table_as_csv_has_plain_numbers():
    scores = compare(generate(2000, 60, 6), 3, ["cuf", "fp-growth"])
    cuf, refused = csv.DictReader(score_table(scores).as_csv().splitlines())
    assert int(cuf["Candidates"]) == scores[0].candidates > 1000
    assert refused["Candidates"].startswith("certain data only")


def test_an_unsound_rule_is_not_said_to_agree_or_to_win():
    def too_low(p, before1, before2, top1, top2, top3):
        return p * before2, 0

    unsound = Algorithm("low", "Low (unsound)", GROWTH, Rule(too_low, rules.carry_cap), 2, own=True)
    scores = compare("example:thesis", None, [unsound, "cuf", "puf"])
    lost = 20 - scores[0].frequent
    assert headline(scores) == (
        "2 algorithms find the same 20 frequent itemsets. PUF needs the fewest candidates. "
        f"Low (unsound) loses {lost}."
    )
    assert "Low (unsound)" in words(scoreboard_charts(scores, "")[1])
    found = explain("example:thesis", "b,c", algorithms=[unsound])
    assert why.outcome(found, found.accounts[0]) == "lost"


def test_the_scoreboard_needs_no_heavy_library():
    code = """
import sys
sys.modules.update(dict.fromkeys(["plotly", "pandas", "numba", "pyarrow", "typst", "networkx", "streamlit"]))
from ufpm_core.analysis import compare
from walkthroughs.compare.charts.counts import scoreboard_charts
from walkthroughs.compare.charts.page import chart_html
assert ">47<" in chart_html(scoreboard_charts(compare("example:thesis"), "")[0])
"""
    subprocess.run([sys.executable, "-c", code], check=True)
