"""Each format, as people really type and save it."""

import gzip
import io
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest

from ufpm_core import InputError, LimitError, read
from ufpm_core.formats import read_content, read_source

UNCERTAIN = [{"a": 0.5, "b": 0.4}, {"a": 0.9}, {"b": 1, "c": 0.25}]
CERTAIN = [{"a": 1, "b": 1}, {"a": 1}, {"b": 1, "c": 1}]


def rows_of(database):
    return [{item: float(p) for item, p in row.items()} for row in database.rows()]


def lines(text):
    return text.replace(" / ", "\n")


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


SAME_UNCERTAIN = [
    ("wide", "c,b,a,patient / ,0.4,0.5,P1 / ,,0.9,P2 / 0.25,1,,P3"),
    ("native", "T1 (a, 0.5), (b, 0.4) / T2 (a,0.9) / T3 (b, 1), (c, 0,25)"),
    ("native", "t1: a=0.5, b = 0.4 / t2: a=90% / t3: b=1, c=.25"),
    ("long", "Who;Date;What;Likelihood / P1;3 May;a;0,5 / P1;;b;0,4 / P2;;a;0,9 / P3;;b;1 / P3;;c;0,25"),
    ("long", "Patient;Symptom;Sicher (%) / P1;a;50 / P1;b;40 / P2;a;90 / P3;b;100 / P3;c;25"),
    ("wide", "Patient,a,b,c / Patient 9,0.5,0.4, / Patient 10,0.9,, / Patient 10b,,1,0.25"),
    ("native", "a:0.5 b:0.4 / a:0.9 / b:1 c:0.25"),
    ("native", "  a : .5 ,  b : 0.40,  /  / a:9e-1;  / b:1.0\tc:0.25\t"),
    ("native", "a:50% b:40 % / a:90% / b:100% c:25%"),
    ("native", "a:0,5 b:0,4 / a:0,9 / b:1 c:0,25"),
    ("native", "a:0,5, b:0,4 / a:0,9 / b:1,c:0,25"),
    ("native", "# made: today / a:0.5 b:0.4 # first: of three / a:0.9 #note / b:1 c:0.25"),
    ("native", "t1: {a:0.5, b:0.4} / t2: {a:0.9} / t3: {b:1, c:0.25}"),
    ("native", "t1: a:0.5 b:0.4 / t2: a:0.9 / t3: b:1 c:0.25"),
    ("native", "T10 a:0.5, b:0.4 / T20 a:0.9 / T30 b:1, c:0.25"),
    ("native", "1. a:0.5 b:0.4 / 2. a:0.9 / 3. b:1 c:0.25"),
    ("native", "TID\tItems / 10\ta:0.5 b:0.4 / 25\ta:0.9 / 7\tb:1 c:0.25"),
    (
        "native",
        "Table 3.3: Some data /  / TID\tContents / 1\t{a : 0.5, b : 0.4} / 2\t{a : 0.9} / 3\t{b:1, c:0.25}",
    ),
    ("native", r"TID Transaction / 1 $\{a : 0.5, b : 0.4\}$ / 2 $\{a : 0.9\}$ / 3 $\{b : 1, c : 0.25\}$"),
    ("native", r"$t_{1}$ & \{a:0.5, b:0.4\} \\ \hline / $t_2$ & \{a:0.9\} \\ / $t_3$ & \{b:1, c:25\%\} \\"),
    ("native", 'tid,items / 1,"a:0.5, b:0.4" / 2,a:0.9 / 3,"b:1, c:0.25"'),
    ("native", '"a:0.5","b:0.4" / "a:0.9","" / "b:1","c:0.25"'),
    ("native", """{"a": 0.5, "b": 0.4}, / {'a': 0.9}, / {“b”: 1, c: 0.25}"""),
    ("native", "a:\xa00.5\xa0b:0.4 / \ufeffa:0.9 / b:1 c:0.25 d:0"),
    ("native", "• a:0.5, b:0.4 / • a:0.9 / • b:1, c:0.25"),
    ("native", "- t₁: a:0.5, b:0.4 / - t₂: a:0.9 / - t₃: b:1, c:0.25"),
    ("native", "T1 – a:0.5, b:0.4\vT2 – a:0.9\fT3 – b:1, c:0.25"),
    ("native", "minsup: 0.5 / (1) a:0.5, b:0.4 / (2) a:0.9 / (3) b:1, c:0.25"),
    ("native", "Ann: a:0.5, b:0.4 / Bo: a:0.9 / Patient 3: b:1, c:0.25"),
    ("native", "t1 = (a:0.5, b:0.4) / t2 = (a:0.9) / t3 = (b:1, c:0.25)"),
    ("native", "a\uff1a0.5\uff0cb\uff1a0.4 / a\uff1a0.9 / b\uff1a1\uff0cc\uff1a0.25"),
    ("native", "| TID | Items | / |--|--| / | 1 | a:.5, b:.4 | / | 2 | a:.9 | / | 3 | b:1, c:.25 |"),
    ("spmf", "a(0.5) b(0.4) / a(0.9) / b(1) c(0.25)"),
    (
        "spmf",
        "@CONVERTED / % a / @ITEM=1=a / 1(0.5) 2 (0.4) / # x / 1(0.9) / @ITEM=2=b / 2(1)3(.25) / @ITEM=3=c",
    ),
    ("pami", "a(0.5)\tb(0.4)\t / a(0.9) / b(1.0)\tc(0.25) "),
    ("pami", "a\tb:0.5\t0.4\t / a:0.9  / b\tc:1.0\t0.25"),
    ("pami", "a\tb:0.9:0.5\t0.4 / a:0.9:0.9 / b\tc\t:1.25:1.0\t0.25\t"),
    ("pami", "a b:0.5 0.4 / a:0.9 / b c:1 0.25"),
    ("wide", "a,b,c / 0.5,0.4, / 0.9,0,0 / ,1,0.25"),
    ("wide", "a,b,c / 0.5,0.4 / 0.9 / ,, /  / ,1,0.25"),
    ("wide", "TID;a;b;c / t1;0,5;0,4;- / t2;0,9;; / t3;;1;0,25"),
    ("wide", "Shop data,,, / Exported,2024-01-01 / ,,, / ,a,b,c / 0,50%,40%, / 1,90%,, / 2,,100%,25%"),
    ("wide", "Unnamed: 0,id,a,b,c / 0,7,0.5,0.4, / 1,8,0.9,, / 2,9,,True,0.25"),
    ("wide", "patient\ta\tb\tc / Ann\t0.5\t0.4\t / Bo\t0.9\t\t / Cy\t\t1\t0.25"),
    ("wide", 'sep=, / "a", "b", "c" / "0,5", "0,4", / 0.9,, / ,1,0.25'),
    (
        "wide",
        "| tid | a | b | c | / |--|--|--|--| / |1|0.5|0.4|| / | 2 | 0.9 | | | / | 3 | | 1 | .25 |",
    ),
    ("wide", "a    b    c / 0.5  0.4  0 / 0.9  0    0 / 0    1    0.25"),
    ("wide", "# by hand, quickly / a,b,c,tid / 0.5,0.4,,x1 / 0.9,,,x2 / ,1,0.25,x3"),
    ("native", "1)a:0.5 b:0.4 / 2)a:0.9 / 3)b:1 c:0.25"),
    ("native", "**t1** a:0.5, b:0.4 / **t2** a:0.9 / **t3** b:1, c:0.25"),
    ("wide", "tid a b c / t1 0,5 0,4 0 / t2 0,9 0 0 / t3 0 1 0,25"),
    ("wide", "a|b|c / 0.5|0.4| / 0.9|| / |1|0.25"),
    ("wide", "a b c / t1 0.5 0.4 0 / t2 0.9 0 0 / t3 0 1 0.25"),
    ("wide", "tid,a,b,c,Remarks / 1.0,0.5,0.4,,checked / 2.0,0.9,,, / 3.0,,1,0.25,late"),
    (
        "wide",
        r"\begin{tabular}{ccc} / a & b & c \\ \hline / .5 & .4 & \\ / .9 & & \\ / & 1 & .25 / \end{tabular}",
    ),
    ("long", "tid,item,probability / 1,a,0.5 / 1,b,0.4 / 2,a,0.9 / 3,b,1 / 3,c,0.25"),
    (
        "long",
        "Prob;When;Item Name;Transaction_ID / 0,5;12:30;a;x / 0,9;0:1;a;y / 1;;b;z / 0,4;;b;x / 25%;;c;z",
    ),
    ("long", "Sales /  / ,tid,item,P (%) / 0,1,a,50 / 1,1,b,40 / 2,2,a,90 / 3,3,b,100 / 4,3,c,25"),
    ("long", "1,a,0.5 / 1,b,0.4 / 2,a,0.9 / 3,b,1 / 3,c,0.25"),
    ("long", "Kunde;Ware;Wert / 1;a;0,5 / 1;b;0,4 / 2;a;0,9 / 3;b;1 / 3;c;0,25"),
    ("long", "tid item p / 1 a 0.5 / 1 b 0.4 / 2 a 0.9 / 3 b 1 / 3 c 0.25"),
]
SAME_CERTAIN = [
    ("fimi", "b a  / a / c b"),
    ("fimi", "Shop data / a b / a / b c"),
    ("fimi", "t1 a b / t2 a / t3 b c"),
    ("native", "t1: a, b / t2: a / t3: b, c"),
    ("native", r"Table 2.1: Precise Data / TID Transaction / 1 $\{a, b\}$ / 2 $\{a\}$ / 3 $\{b, c\}$"),
    ("native", "TID Items / 100 a, b / 200 a / 300 b, c"),
    ("native", "T1:a,b / T2:a / T3:b,c"),
    ("native", "1. a, b / 2. a / 3. b, c"),
    ("native", "T1 a, b / T2 a / T3 b, c"),
    ("native", "['a', 'b'], / ['a'], / ['b', 'c']"),
    ("baskets", "• a, b / • a / • b, c"),
    ("baskets", "TID\tList of item_IDs / T100\ta, b / T200\ta / T300\tb, c"),
    ("baskets", "1\ta, b / 2\ta / 3\tb, c"),
    ("wide", "a,b,c / Y,Y,N / Y,N,N / N,Y,Y"),
    ("baskets", "a,b,, / a,,, / ,,, / b, c,,"),
    ("baskets", "```csv / a,b / a / b,c / ```"),
    ("baskets", "sep=; / a;b / a / b;c"),
    ("baskets", "Some shop data / a;b / a / b;c"),
    ("baskets", "Item 1,Item 2 / a,b / a, / b,c"),
    ("baskets", "T1,a,b / T2,a / T3,b,c"),
    ("baskets", "tid,items / 1,a,b / 2,a / 3,b,c"),
    ("baskets", 'TID,Items / 1,"a,b" / 2,a / 3,"b, c"'),
    ("baskets", "T1\ta b / T2\ta / T3\tb c"),
    ("wide", "a,b,c / 1,1,0 / 1,0,0 / 0,1,1"),
    ("wide", "a b c / 1 1 0 / 1 0 0 / 0 1 1"),
    ("wide", "a,b,c / TRUE,yes,no / true,False, / ,x,X"),
    ("long", "order,product / 1,a / 2,a / 1,b / 3,b / 3,c"),
]
SAME = [(*case, UNCERTAIN) for case in SAME_UNCERTAIN] + [(*case, CERTAIN) for case in SAME_CERTAIN]


@pytest.mark.parametrize(("format", "text", "rows"), SAME)
def test_a_spelling_reads_right_however_it_is_saved(format, text, rows):
    text = lines(text)
    windows = text.replace("\n", "\r\n") + "\r\n"
    for content in (
        text,
        windows.encode("utf-8-sig"),
        windows.encode("utf-16"),
        gzip.compress(text.encode()),
    ):
        reading = read_content(content)
        assert (reading.format, rows_of(reading.database)) == (format, rows)
    assert rows_of(read_content(text, format).database) == rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("green tea:0.5, milk:0.9 / green tea:1", [{"green tea": 0.5, "milk": 0.9}, {"green tea": 1}]),
        ('"green tea":0.5 "5"" nail":0.9 x:y:1', [{"green tea": 0.5, '5" nail': 0.9, "x:y": 1}]),
        ('5" nail:0.5, 6" nail:0.25', [{'5" nail': 0.5, '6" nail': 0.25}]),
        ("1:1,2:0.5 / {} / @home:1", [{"1": 1, "2": 0.5}, {}, {"@home": 1}]),
        ("NA:1 null:1 01:1 1:1", [{"NA": 1, "null": 1, "01": 1, "1": 1}]),
        ("1(0.5) / @ITEM=1=green tea=good", [{"green tea=good": 0.5}]),
        ("green tea\tb:0.5\t0.12345678901234567", [{"green tea": 0.5, "b": 0.123456789012346}]),
        ("t1: a:0.5 / t2: / t3: a:1", [{"a": 0.5}, {}, {"a": 1}]),
        ("a,b / a,x / b,x", [{"a": 1, "b": 1}, {"a": 1, "x": 1}, {"b": 1, "x": 1}]),
        ("a,b / f,t / t", [{"a": 1, "b": 1}, {"f": 1, "t": 1}, {"t": 1}]),
        ("2 eggs,tea / 6 eggs", [{"2 eggs": 1, "tea": 1}, {"6 eggs": 1}]),
        ("order,refund / 1,0 / 1,1", [{"order": 1}, {"order": 1, "refund": 1}]),
        ("milk (whole),tea / tea (green)", [{"milk (whole)": 1, "tea": 1}, {"tea (green)": 1}]),
        ("<b> / <i>", [{"<b>": 1}, {"<i>": 1}]),
        ("1 (0.5) / 2 (1)", [{"1": 0.5}, {"2": 1}]),
        ("y,z / x / x", [{"y": 1, "z": 1}, {"x": 1}, {"x": 1}]),
        ("milk 1 / 1 2 / 2", [{"milk": 1, "1": 1}, {"1": 1, "2": 1}, {"2": 1}]),
        ("5 0 1 / 1", [{"0": 1, "1": 1, "5": 1}, {"1": 1}]),
        ("1,5,9 / 0,1 / 5", [{"1": 1, "5": 1, "9": 1}, {"0": 1, "1": 1}, {"5": 1}]),
        ('5" nail,x:y / NA,"a,b"', [{'5" nail': 1, "x:y": 1}, {"NA": 1, "a,b": 1}]),
        ("tid,a,b / 1,0.5, / 2,, / ,, / 3,0,0", [{"a": 0.5}, {}, {}]),
        (",0,1 / 0,0.5,1 / 1,,0.25", [{"0": 0.5, "1": 1}, {"1": 0.25}]),
        ("0,1,2 / 0.5,1,0", [{"0": 0.5, "1": 1}]),
        ("p,q,t / 0.5,1,1 / 1,0,1", [{"p": 0.5, "q": 1, "t": 1}, {"p": 1, "t": 1}]),
        ("tid,item,p / 01,NA,1 / 1,01,1 / 1,1,0.5", [{"NA": 1}, {"01": 1, "1": 0.5}]),
        ("cafe\u0301:0.5 / café:0.5", [{"café": 0.5}, {"café": 0.5}]),
    ],
)
def test_names_are_text(text, rows):
    assert rows_of(read_content(lines(text)).database) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["é", "crème", "Müsli", "piña", "€", "½", "Ærø"])
def test_short_files_are_decoded(name, encoding):
    assert read_content(f"{name}:1".encode(encoding)).database.items == (name,)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a:0.5 / a:0.5 b c:0.4", ["Line 2", "'b' has no probability"]),
        ("b a:0.5 / a:0.5", ["Line 1", "'b' has no probability"]),
        ("tea milk / tea:0.5", ["Line 1", "'tea milk'"]),
        ("milk:high / tea:0.5", ["Line 1", "'high'"]),
        ("a:0.5 b", ["Line 1: 'b' has no probability"]),
        ("a:0.6 a:0.7 b:0.5", ["Line 1: 'a'", "0.6 and 0.7"]),
        *((f"a:{p}", ["Line 1", f"'{p}'"]) for p in ("1.2", "-0.1", "nan", "high")),
        *((f"b:1 / a:{p} / b:1", ["Line 2", f"'{p}'"]) for p in ("1.2", "-0.1", "nan", "x")),
        ("a 0.5 b 0.4", ["Line 1: '0.5' looks like a probability", "a:0.5"]),
        ("tid,item,p / 1,a,0.9 / ,c,0.9", ["Line 3", "no transaction id"]),
        ("tid,item,p / 1,a,-", ["Line 2", "'-'"]),
        ("a:44 b:38", ["Line 1", "44%"]),
        ("1:44 / 2: 38", ["Line 1", "44%"]),
        ("1:high / 2:low", ["Line 1", "'high'"]),
        ("a:0.5b:0.4", ["Line 1", "0.5b:0.4"]),
        ("a: b:0.4", ["Line 1", "'a'"]),
        (":0.5", ["Line 1", "no item"]),
        ('"a:0.5 / b:0.5', ["Line 1", "quote"]),
        ("{a:0.5, / b:0.5}", ["Line 1", "braces"]),
        ("{a:0.5} {b:0.5}", ["Line 1", "braces"]),
        ("a=0.5 b=1.4", ["Line 1", "'1.4'"]),
        ("Patient;a;b / P1;0,9;0,8 / P2;0,7;0,4 / Mittelwert;0,8;0,6", ["Line 4", "'Mittelwert'", "Remove"]),
        ("Name,a,b / Ann,0.9,0.8 / Bo,0.7,0.4 / Average score,0.8,0.6", ["Line 4", "'Average score'"]),
        ("Name,a,b / Ann,0.9,0.8 / Bo,0.7,0.4 /  / Source: ward 4", ["Line 5", "'Source: ward 4'"]),
        ("Patient,a,b / P1,0.9,0.8 / P2,0.7,0.4 / P1,0.1,0.2", ["'P1' stands in two rows", "--id-column"]),
        ("id,a,ward,b / 1,0.9,east,0.8 / 2,0.7,west,0.4", ["'ward'", "'east'", "Remove the column"]),
        ("Patient;Symptom;Certainty / P1;a;high / P1;b;low / P2;a;low", ["Line 2", "'high'"]),
        ("1(0.5) 2(0.4) / 1(0.5) 2(0.", ["Line 2", "bracket"]),
        ("1(0.5) / 2(1.5)", ["Line 2", "'1.5'"]),
        ("@ITEM=1=a / @ITEM=2=a / 1(0.5) 2(0.5)", ["both named 'a'"]),
        ("a\tb:0.5\t0.4 / a\tb:0.5", ["Line 2", "one probability for each"]),
        ("1,0,1 / 0,1,1", ["two ways", "--input-format wide"]),
        ("1 0 1 / 0 1 1", ["two ways", "--input-format wide"]),
        ("1,a / 1,b / 2,a", ["two ways", "--input-format long"]),
        ("0.5,0.4 / 0.9,0.1", ["no header"]),
        ("a,b / 0.5,high / 0.3,0.2", ["Line 2, column 2", "'b'", "'high'"]),
        ("a,b / 50,30 / 20,10", ["Line 2", "%"]),
        ("a,b / 0.5,0.4 / 0,5,0,4", ["Line 3, column 3", "decimal comma"]),
        ("a,b,a / 0.5,0.4,0.3", ["'a'", "columns 1 and 3"]),
        ("tid,a / t1,0.5 / Total,0.5", ["Line 3", "'Total'"]),
        ("tid,item,p", ["no row"]),
        ("tid,p / 1,0.5 / 1,0.4", ["no column of items"]),
        ("tid,item,p / 1,a,", ["Line 2", "no probability"]),
        ("tid,item,p / 1,a,0,5", ["Line 2, column 4", "decimal comma"]),
        ("tid,item,p / 1,a,0.5 / 2,a,0.5 / 1,a,0.6", ["Line 4", "line 2", "0.5", "0.6"]),
        ('tid,item,p / 1,"a,0.5 / 2,b,0.5', ["Line 2", "never closed"]),
        ('tid,item,p,note / 1,a,0.5,"two / lines" / 2,b,7,', ["Line 4", "'7'"]),
        ("tid,item,score / 1,a,0.5", ["'score'", "--probability-column"]),
        ("item,p / a,0.5 / b,0.5", ["--id-column"]),
        ("t1 a:0.9, b:0.8 / a:0.7, b:0.5", ["Line 1", "'t1' has no probability"]),
        ("a:0.9, b:0.8, and c:0.2", ["Line 1", "'and' has no probability"]),
        ("(a, 0.9), (b, 8)", ["Line 1", "'8'"]),
        ("a[0.9] b[0.8]", ["Line 1", "looks like a probability"]),
        ("[['a', 'b'], ['a']]", ["Line 1", "one transaction on each line"]),
        (",t1,t2 / a,0.9,0.7 / b,0.8,", ["'t1'", "Transpose", "--input-format wide"]),
        ("tid,item / 1,a / tid,item / 1,b", ["Line 3", "repeats the header"]),
        ("a,b / 0.5,NA / 1,1", ["Line 2, column 2", "absent"]),
        ("|--|--|", ["no transactions"]),
        ("", ["no transactions"]),
        ("# only this", ["no transactions"]),
        ("a\0:\0001\0", ["control character"]),
    ],
)
def test_an_error_names_the_place_the_value_and_the_mend(text, words):
    with pytest.raises(InputError) as error:
        read_content(lines(text))
    assert [word for word in words if word not in error.value.worded("command")] == []


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (",a / 0,0.5 / 1,0.5", "index"),
        ("Tea:0.5 tea:0.5", "differ only in case"),
        ("milk,tea / milk.,tea", "differ only slightly"),
        ("a,a,b / b", "'a' is in one transaction twice"),
        ("My shop / a:0.5", "'My shop'"),
        ("# a:0.5 / a:0.5", "1 comment line"),
        ("tid,item,p,price / 1,a,0.5,3", "Ignored 'price'"),
        ("tid,item / 1,a", "every item is certain"),
    ],
)
def test_what_is_dropped_or_doubtful_is_noted(text, note):
    assert any(note in found for found in read_content(lines(text)).notes)


def test_overrides_settle_what_the_content_cannot():
    def rows(text, *format, **columns):
        return rows_of(read_content(lines(text), *format, **columns).database)

    assert rows("1,0,1 / 0,1,1", "wide") == [{"1": 1, "3": 1}, {"2": 1, "3": 1}]
    assert rows("1,0,1", "baskets") == [{"0": 1, "1": 1}]
    assert rows("1,a / 1,b / 2,a", "long") == [{"a": 1, "b": 1}, {"a": 1}]
    assert rows("green tea / milk", "baskets") == [{"green tea": 1}, {"milk": 1}]
    assert rows("tid,item,score / 1,a,0.5", probability_column="Score") == [{"a": 0.5}]
    assert rows("tid,item,score / 1,a,0.5", probability_column="none") == [{"a": 1}]
    assert rows("w,x,y / a,0.5,7", id_column="y", item_column="w", probability_column="x") == [{"a": 0.5}]
    assert rows("a,0.5,7", id_column="3", item_column="1", probability_column="2") == [{"a": 0.5}]
    assert rows("id,a / 1,0.5", id_column="none") == [{"id": 1, "a": 0.5}]
    with pytest.raises(InputError, match="no column 'z'"):
        rows("tid,item,p / 1,a,0.5", item_column="z")


def test_workbooks():
    wide = [["Title"], [], ["tid", "a", "b", "c"], [1, 0.5, 0.4], [2, 0.9], [], [3, None, True, 0.25]]
    content = workbook([], wide, [["tid", "item"], [1, 7]])
    reading = read_content(content)
    assert rows_of(reading.database) == UNCERTAIN
    assert "'S2'" in reading.notes[0]
    with pytest.raises(InputError, match="sheet="):
        read_content(workbook(wide, wide))
    assert read_content(content, sheet="S3").database.items == ("7",)
    assert (
        rows_of(read_content(workbook([["a:0.5", "b:0.4"], ["a:0.9"], ["b:1 c:0.25"]])).database) == UNCERTAIN
    )
    assert rows_of(read_content(workbook([["a b"], ["a"], ["b c"]])).database) == CERTAIN
    with pytest.raises(InputError, match="Row 3, column 4"):
        read_content(workbook([[], [None, None, "a", "b"], [None, None, 0.5, 7]]))
    for cell, message in (("high", "Row 3, column 2"), ("#DIV/0!", "Cell B3"), ("=1/2", "Cell B3")):
        with pytest.raises(InputError, match=message):
            read_content(workbook([], [["a", "b"], [0.5, 0.5], [0.5, cell]]))


def test_python_data():
    long = pd.DataFrame([(t, *entry) for t, row in enumerate(UNCERTAIN) for entry in row.items()])
    long.columns = ["TID", "Item", "Probability"]
    wide = pd.DataFrame(UNCERTAIN)
    for source in (
        UNCERTAIN,
        iter(UNCERTAIN),
        wide,
        wide.astype("float32"),
        wide.astype("Sparse"),
        long,
        long.set_index("TID"),
    ):
        assert rows_of(read(source)) == UNCERTAIN
    for source in ([["a", "b"], {"a"}, ("c", "b")], wide.notna(), long[["TID", "Item"]]):
        assert rows_of(read(source)) == CERTAIN
    assert rows_of(read(pd.DataFrame([[0.5, 1], [np.nan, np.nan]]))) == [{"0": 0.5, "1": 1}, {}]
    assert rows_of(read([{1: Fraction(1, 2), "b": "40%", "c": 0}, {}])) == [{"1": 0.5, "b": 0.4}, {}]
    for source in (
        [{"a": 1}, {"a": 1.2}],
        [{"a": 1}, {"a": None}],
        [{"a": 1}, "a"],
        pd.DataFrame({"a": [0.5, 2]}),
    ):
        with pytest.raises(InputError, match="Row 2"):
            read(source)


def test_the_content_decides_and_is_never_a_path(tmp_path):
    path = tmp_path / "data.xlsx"
    path.write_text("a\tb:0.5\t0.4")
    assert read_source(path).format == "pami"
    assert read_content(str(path)).database.items == (str(path),)
    with pytest.raises(InputError, match="Cannot read"):
        read(tmp_path / "missing.txt")


def test_limits_and_damage():
    packed = gzip.compress(b"a:0.5\n" * 1_000_000)
    with pytest.raises(LimitError, match="2 MB"):
        read_content(packed, limit=2_000_000)
    with pytest.raises(InputError, match="cut short"):
        read_content(packed[:-20])
    with pytest.raises(InputError, match="xlsx"):
        read_content(workbook([["a"], [1]])[:-30])
    for stray in ("XFD1000000", "U1000000", "XFD2000"):
        book = openpyxl.Workbook()
        book.active["A1"] = book.active[stray] = "a"
        book.save(content := io.BytesIO())
        with pytest.raises(LimitError, match="stray cells"):
            read_content(content.getvalue())
