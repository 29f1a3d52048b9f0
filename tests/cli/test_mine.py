import io
import json
import subprocess
import sys

import pytest

from ufpm_cli.main import main


@pytest.fixture
def ufpm(capfd, monkeypatch):
    def run(*words, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return main(["mine", *map(str, words)]), *capfd.readouterr()

    return run


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        (
            "table",
            "Itemset  Expected support\n{1}                   0.9\n"
            "{2}                   0.4\n{1,2}                0.36\n",
        ),
        ("csv", "items,size,expected_support\n1,1,0.9\n2,1,0.4\n1 2,2,0.36\n"),
        ("spmf", "1 #SUP: 0.9\n2 #SUP: 0.4\n1 2 #SUP: 0.36\n"),
    ],
)
def test_the_result_goes_to_standard_output_and_the_rest_does_not(ufpm, format, expected):
    status, out, err = ufpm("-", "--minsup", "0.3", "--format", format, typed=b"# note\n1(0.9) 2(0.4)")
    assert (status, out) == (0, expected)
    assert "Read 1 transaction and 2 items as SPMF text.\nNote: Skipped 1 comment line." in err


def test_an_example_brings_its_minsup(ufpm, tmp_path):
    status, out, _ = ufpm(
        "example:thesis", "--algorithm", "tube-p", "--format", "json", "-o", tmp_path / "out"
    )
    result = json.loads((tmp_path / "out").read_text())
    assert (status, out, result["minsup"], result["candidates"], len(result["itemsets"])) == (
        0,
        "",
        2,
        36,
        20,
    )


def test_an_empty_result_is_still_a_document_and_says_how_close_it_came(ufpm):
    status, out, err = ufpm("-", "--minsup", "3", "--format", "json", typed=b"a:0.9\na:0.8 b:1")
    assert (status, json.loads(out)["itemsets"]) == (0, [])
    assert "The best item, a, reaches 1.7" in err


def test_the_options_that_an_error_names_settle_it(ufpm):
    common = ("-", "--minsup", "0.5", "--format", "spmf")
    for typed, options, expected in (
        (b"0,1\n0,1\n1,1", ("--input-format", "baskets"), "0 #SUP: 2\n1 #SUP: 3\n0 1 #SUP: 2\n"),
        (b"tid,item,score\n1,a,0.5", ("--probability-column", "score"), "a #SUP: 0.5\n"),
    ):
        status, out, err = ufpm(*common, typed=typed)
        assert (status, out, options[0] in err) == (2, "", True)
        assert ufpm(*common, *options, typed=typed)[:2] == (0, expected)


def test_bad_input_leaves_no_file(ufpm, tmp_path):
    status, _, err = ufpm("-", "--minsup", "1", "-o", tmp_path / "out", typed=b"a:1\nb:high")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert err.startswith("ufpm: Line 2:")


@pytest.mark.parametrize("text", ["a:0.5 b:40%", "tid,item,p\n1,a,0.5", 'a;"b"\n0,5;0,4', "a,b\nc"])
def test_a_small_file_loads_no_heavy_library(text):
    script = (
        "import sys; from ufpm_cli.main import main; assert main(['mine', '-', '--minsup', '0.1']) == 0;"
        "assert not {'numba', 'pandas', 'streamlit'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], input=text.encode(), check=True)


def test_the_output_never_replaces_the_data(ufpm, tmp_path):
    data, link = tmp_path / "data.txt", tmp_path / "link.txt"
    data.write_text("a:0.9\n")
    link.symlink_to(data)
    for output in (data, link):
        status, _, err = ufpm(data, "--minsup", 0.5, "-o", output)
        assert (status, data.read_text()) == (2, "a:0.9\n")
        assert "is the data itself" in err


def test_the_outputs_ending_chooses_its_format(ufpm, tmp_path):
    ufpm("example:thesis", "-o", tmp_path / "result.CSV")
    assert (tmp_path / "result.CSV").read_text().startswith("items,size,expected_support\n")
    assert ufpm("example:thesis", "-o", tmp_path / "result.xlsx")[0] == 2
    assert not (tmp_path / "result.xlsx").exists()
