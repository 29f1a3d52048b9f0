"""The kinds of file that people bring. The shapes are those of public files; the data is our own."""

import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.chart import BarChart, Reference

from tests.formats.test_spellings import lines, rows_of
from ufpm_core import InputError, read
from ufpm_core.formats import Question, read_content


def baskets(text):
    return [dict.fromkeys(filter(None, row.split(",")), 1) for row in text.split(" / ")]


TWO = baskets("tea,milk / tea,jam")
THREE = baskets("tea,milk / tea,jam / tea")
TWICE = baskets("tea,milk / tea,milk")
LETTERS = baskets("a,b / a,c")
SURE = [{"tea": 0.9, "milk": 0.8}, {"tea": 0.7}]
WEATHER = baskets("outlook=sunny,windy=no / outlook=sunny,windy=yes / outlook=rain,windy=no")
SHOP = "@relation shop / @attribute tea {y,n} / @attribute milk {y,n} / @data / "
MARKDOWN = "| {} | {} | / |---|---| / | T1 | a, b | / | T2 | a, c |"
UNASKED = [
    ("tea,milk / tea,jam", TWO),
    ('"tea,milk" / "tea,jam"', TWO),
    ('items / "tea,milk" / "tea,jam"', TWO),
    ('basket / "tea, milk" / "tea, jam" / tea', THREE),
    ('Transaction,day,items / 1,mon,"tea,milk" / 2,tue,"tea,jam" / 3,tue,tea', THREE),
    ('items,tid / "tea, milk",t1 / "tea, jam",t2', TWO),
    ("tid,items / 1,tea|milk / 2,tea|jam", TWO),
    ("tid,items / 1,tea;milk / 2,tea;jam", TWO),
    ("tid;items / 1;tea,milk / 2;tea,jam", TWO),
    ("1,tea|milk / 2,tea|jam", TWO),
    ("tid,items / 1,tea milk / 2,tea jam", TWO),
    ('"","items" / "1","{tea,milk}" / "2","{tea,jam}"', TWO),
    ('"","items","transactionID" / "1","{tea,milk}","7" / "2","{tea,jam}","9"', TWO),
    ('"transactionID" "item" / "1" "tea" / "1" "milk" / "2" "tea" / "2" "jam"', TWO),
    ('"V1","V2","V3" / "tea","milk",NA / "tea","jam",NA / "tea",NA,NA', THREE),
    (
        """Nr,Datum,Waren / 7,2020-01-02 10:11:12,"['tea', 'milk']" / """
        """9,2020-01-03 09:10:11,"['tea', 'jam']\"""",
        TWO,
    ),
    ('tid,date,items / 1,2020-01-02,"tea:0.9, milk:0.8" / 2,2020-01-03,tea:0.7', SURE),
    ("Item(s),Item 1,Item 2 / 2,tea,milk / 1,tea, / 2,jam,milk", baskets("tea,milk / tea / jam,milk")),
    ("0,1,2 / tea,milk,jam / tea,milk,", baskets("tea,milk,jam / tea,milk")),
    (",0,1 / 0,tea,milk / 1,tea,jam / 2,tea,", THREE),
    (
        "product1,product2 / product3,product4 / product3,product5",
        baskets("product1,product2 / product3,product4 / product3,product5"),
    ),
    (
        "Member_number,Date,itemDescription / 11,03-02-2020,tea / 11,03-02-2020,milk / "
        "12,04-02-2020,tea / 12,04-02-2020,milk",
        TWICE,
    ),
    (
        "Date,Time,Transaction,Item / 2016-01-30,09:58:11,1,tea / 2016-01-30,09:58:11,1,milk / "
        "2016-01-30,10:01:00,2,tea / 2016-01-30,10:01:00,2,jam",
        TWO,
    ),
    ("InvoiceNo,Description / 1,tea / 1,milk / 2,tea / 2,milk", TWICE),
    ("Bon,Ware,Wert / 7,milk,0.8 / 8,tea,0.7 / 9,jam,1 / 7,tea,0.9", [*SURE, {"jam": 1}]),
    ("Bon,Ware1,Ware2,Tag / t1,tea,milk,mo / t2,tea,jam,di / t3,tea,,di", THREE),
    ("Bon;Ware / 1;tea / 1;milk / 2;tea / 2;milk", TWICE),
    (
        "order_id,product_id,add_to_cart_order,reordered / 2,331,1,1 / 2,289,2,0 / 3,331,1,1",
        baskets("331,289 / 331"),
    ),
    (
        "userId,movieId,rating,timestamp / 1,31,2.5,1260759144 / 1,1029,3.0,1260759179 / "
        "2,31,4.0,835355493 / 2,17,5.0,835355681",
        baskets("31,1029 / 31,17"),
    ),
    (
        'movieId,title,genres / 1,Tea (1995),War|Drama / 2,"Jam, The (1995)",War|Comedy / 3,Milk (1996),War',
        baskets("War,Drama / War,Comedy / War"),
    ),
    (",tea,milk / 0,True,True / 1,True,False", baskets("tea,milk / tea")),
    (SHOP + "y,y / y,n", baskets("tea,milk / tea")),
    (SHOP + "{} / {1 n} % a comment / {0 ?}", baskets("tea,milk / tea / milk")),
    (
        "% a shop / @RELATION\t'a shop' / @ATTRIBUTE\t'green tea'\t{ t} / @attribute milk{t} / @DATA / "
        "t,t / t,?",
        baskets("green tea,milk / green tea"),
    ),
    (
        "@relation w / @attribute outlook {sunny, rain} / @attribute windy {yes, no} / @data / "
        "sunny,no / sunny,yes / rain,no",
        WEATHER,
    ),
    (
        "@relation v / @attribute a {n,y} / @attribute b {n,y} / @attribute party {l,r} / @data / "
        "n,y,l / ?,y,r / ?,?,r",
        baskets("a=n,b=y,party=l / b=y,party=r / party=r"),
    ),
    (
        "@relation p / @attribute day date yyyy-MM-dd / @attribute tea real / @attribute milk real / "
        "@data / 2020-01-02,.9,.8 / 2020-01-03,.7,0",
        SURE,
    ),
    ("outlook,windy / sunny,no / sunny,yes / rain,no", WEATHER),
    *(
        (MARKDOWN.format(*words), LETTERS)
        for words in (
            ("**TID**", "**Items**"),
            ("*TID*", "_Items_"),
            ("Customer", "Purchases"),
            ("Kunde", "Waren"),
            ("客户", "商品"),
        )
    ),
    ("| Kunde | Waren | / |-|-| / | Ann | a, b | / | Bo | a, c |", LETTERS),
    ("| 客户 | 商品 | / |:-:|:--| / | Ann | tea:0.9, milk:0.8 | / | Bo | tea:0.7 |", SURE),
    ("`T1: {a, b}` / `T2: {a, c}`", LETTERS),
    ("# Goods / ---------- / 1  a, b / 2  a, c", LETTERS),
    ("Kunde  Waren / ===== ===== / 10  a, b / 25  a, c", LETTERS),
    ("Ann: a, b / Bo: a, c", LETTERS),
    ('[["tea","milk"],["tea","jam"]]', TWO),
    ('```json / [["tea","milk"], / ["tea","jam"]] / ```', TWO),
    ('["tea","milk"] / ["tea","jam"]', TWO),
    ('[{"tea":0.9,"milk":0.8},{"tea":0.7}]', SURE),
    ('{"tea":0.9,"milk":0.8} / {"tea":0.7}', SURE),
    ('[{"tea":0.9,"milk":0.8},{"tea":0.7,"milk":null}]', SURE),
    ('{"tea":{"0":0.9,"1":0.7},"milk":{"0":0.8,"1":null}}', SURE),
    ('{"columns":["tea","milk"],"index":[0,1],"data":[[0.9,0.8],[0.7,null]]}', SURE),
    ('{"minsup": 2, "transactions": [["tea","milk"],["tea","jam"]]}', TWO),
    ('{"T1": ["tea","milk"], "T2": ["tea","jam"]}', TWO),
    ('{"id":1,"items":["tea","milk"]} / {"id":2,"items":["tea","jam"]}', TWO),
    ('[{"id":"x","items":{"tea":0.9,"milk":0.8}},{"id":"y","items":{"tea":0.7}}]', SURE),
    ('[{"tid":1,"item":"tea","p":0.9},{"tid":1,"item":"milk","p":0.8},{"tid":2,"item":"tea","p":0.7}]', SURE),
    ("tea,milk:1.7:0.9,0.8 / tea:0.7:0.7", SURE),
    ("tea,milk:2:1,1 / tea,jam:2:1,1", TWO),
    (
        "3 / 1\t2\t1 0.9 2 0.5 / 2\t3\t1 0.8 2 0.4 3 0.1 / 3\t1\t1 0.7",
        [{"1": 0.9, "2": 0.5}, {"1": 0.8, "2": 0.4, "3": 0.1}, {"1": 0.7}],
    ),
    ("2 / 1\t3\t4 5 6 / 2\t1\t4", baskets("4,5,6 / 4")),
    ("@CONVERTED_FROM_ARFF / @RELATION_NAME=x / @ITEM=1=tea / @ITEM=2=milk / @ITEM=3=jam / 1 2 / 1 3", TWO),
    ("1 2 3 4 5 / " * 3, baskets("1,2,3,4,5") * 3),
    ("tea,milk / tea,jam / " * 6, TWO * 6),
    ("tea,milk / y,n / n,y", baskets("tea / milk")),
    ("outlook\twindy / d\tyes no / \tclass / sunny\tno / sunny\tyes / rain\tno", WEATHER),
    ("tea,milk,jam / d,d,d / ,, / 1,1, / 1,,1", TWO),
    (
        "name\tlegs\tfur / string\td\td / meta\t\tclass / " + "ant\t6\t0 / cat\t4\t1 / " * 2,
        baskets("legs=6,fur=0 / legs=4,fur=1") * 2,
    ),
    ("a\tb / c\td / c / a", baskets("a,b / c,d / c / a")),
    ("0 1 2 3 / " * 12, baskets("0,1,2,3") * 12),
    ("1 3 5 7 / 1 3 6 7 / 2 3 5 8 / " * 5, baskets("1,3,5,7 / 1,3,6,7 / 2,3,5,8") * 5),
]
# The text, and a reading that its question must offer.
ASKED = [
    ("11,03-02-2020,tea / 11,03-02-2020,milk / 12,04-02-2020,tea / 12,04-02-2020,milk", TWICE),
    (
        "Member,Date,What / 1,3-2-2020,tea / 2,3-2-2020,tea / 1,5-2-2020,tea / 2,3-2-2020,jam / "
        "1,3-2-2020,milk",
        baskets("tea,milk / tea,jam / tea"),
    ),
    (
        "day,receipt,item / mon,1,a / mon,1,b / mon,2,a / mon,2,c / tue,1,a / tue,1,d",
        baskets("a,b / a,c / a,d"),
    ),
    ("id,Bon,item / 1,7,tea / 2,7,milk / 3,8,tea / 4,8,jam", TWO),
    ("Ware,Bon / tea,7 / tea,8 / tea,9 / milk,7 / jam,8", THREE),
    ("tea,milk / 2,0 / 1,3", baskets("tea / tea,milk")),
    ("tea,milk / 2,0 / 3,1", baskets("tea / tea,milk")),
    ("Age,tea,milk / 34,0.9,0.8 / 51,0.7,", SURE),
    ("Name,Age,tea,milk / Ann,34,2,1 / Bo,51,1,0", baskets("tea,milk / tea")),
    ("tid,item,qty / 1,tea,2 / 1,milk,1 / 2,tea,1 / 2,jam,0", baskets("tea,milk / tea")),
    (
        "colour,size / red,big / red,small / blue,big",
        baskets("colour=red,size=big / colour=red,size=small / colour=blue,size=big"),
    ),
    (
        "p,x,s,n,n / e,x,s,y,y / e,b,s,n,n",
        baskets("1=p,2=x,3=s,4=n,5=n / 1=e,2=x,3=s,4=y,5=y / 1=e,2=b,3=s,4=n,5=n"),
    ),
    ("1,7,9 / 2,9 / 3,7,8,9 / 4,8 / 5,7,9", baskets("7,9 / 9 / 7,8,9 / 8 / 7,9")),
    (
        "1 101 / 1 105 / 2 101 / 2 107 / 3 101 / 3 105 / 4 105 / 4 107",
        baskets("101,105 / 101,107 / 101,105 / 105,107"),
    ),
    (
        "1::31::5::978300760 / 1::17::3::978302109 / 2::31::4::978301968 / 2::12::4::978300275",
        baskets("31,17 / 31,12"),
    ),
    ("0,1,2 / 34,56, / 34,, / 56,34,78", baskets("34,56 / 34 / 34,56,78")),
    ("Einkauf / " + '"tea,milk" / "jam,tea" / ' * 10, baskets("tea,milk / jam,tea") * 10),
    ("1,0,1 / 0,1,1", baskets("1,3 / 2,3")),
    ("tea,milk,3.50 / tea,jam,4.10 / tea,1.20", THREE),
    ("T1 tea milk 2020-01-02 / T2 tea jam 2020-01-03 / T3 tea 2020-01-03", THREE),
    (
        "sky\thours\tgo / discrete\tcontinuous\td /  / " + "wet\t2.5\tin / dry\t3.5\tout / " * 2,
        baskets("sky=wet,go=in / sky=dry,go=out") * 2,
    ),
    ("Ann,tea,milk / Bo,milk,tea / Cy,tea / Di,milk", baskets("tea,milk / tea,milk / tea / milk")),
]


@pytest.mark.parametrize(("text", "rows"), UNASKED)
def test_a_kind_of_file_is_read_unasked(text, rows):
    assert rows_of(read_content(lines(text)).database) == rows
    assert rows_of(read_content(lines(text).replace("\n", "\r\n").encode("utf-8-sig")).database) == rows


def test_an_id_that_first_repeats_far_down_still_groups_its_rows():
    text = "Bon,Ware\n" + "".join(f"B{number},{item}\n" for item in ("tea", "milk") for number in range(2500))
    assert rows_of(read_content(text).database) == baskets("tea,milk") * 2500


def offered(content):
    """What each working reading of the question gives, checked against what the question says of it."""
    with pytest.raises(Question) as asked:
        read_content(content)
    found = []
    for candidate in asked.value.readings:
        if isinstance(candidate.outcome, str):
            reading = read_content(content, **candidate.options)
            assert ", ".join(reading.sizes) == candidate.outcome
            found.append(rows_of(reading.database))
    return found


@pytest.mark.parametrize(("text", "rows"), ASKED)
def test_a_doubtful_file_gets_a_question_that_offers_the_right_reading(text, rows):
    assert rows in offered(lines(text))


def test_a_question_is_worded_for_each_interface():
    with pytest.raises(Question) as asked:
        read_content(lines(ASKED[1][0]))
    command, python, page = (asked.value.worded(way) for way in ("command", "python", "page"))
    assert (
        "3 transactions, 3 items\n"
        "    --input-format long --id-column Member --id-column Date --item-column What" in command
    )
    assert (
        "input_format='long', id_column=('Member', 'Date'), item_column='What'" in python == str(asked.value)
    )
    assert asked.value.readings[0].options["id_column"] == ("Member", "Date")
    assert "--" not in python + page
    assert "_column" not in command + page


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a:0.7 b::0.7", ["Line 1", "'b:'"]),
        ("a(0.7) / b((0.7)", ["Line 2"]),
        ("tea,milk / 2,0 / 1,3", ["--certain"]),
        ("Age,tea / 34,1 / 51,0", ["--ignore-column Age"]),
        ("tea,milk / " + "1,0 / " * 3000 + "2,0", ["Line 3002", "--certain", "--ignore-column"]),
        ("tea,milk / tea,2020-01-03 / jam", ["Line 2", "date"]),
        ("1 -1 2 3 -1 -2 / 2 -1 -2", ["Line 1", "Sequences"]),
        ("3 / 1 1 7 0.9 / 2 1 7 0.8", ["counts 3", "2 follow"]),
        ("1 1 7 0.9 / 2 2 7 0.8 / 3 1 7 0.5", ["Line 2", "that many items"]),
        ('tid,day,items / 1,mon,"a:0.5, b" / 2,tue,a:0.4', ["Line 2, column 3", "'b' has no probability"]),
        (SHOP + "y,y / y,maybe", ["Line 6", "does not list"]),
        (SHOP + "y", ["Line 5", "one value for each"]),
        (SHOP, ["no row"]),
        ("@relation x / @attribute bag relational / @data", ["Line 2", "type"]),
        ('[["tea"], / ["milk"', ["Line 2", "not JSON"]),
        ('[{"tea": 0.5, "tea": 0.6}]', ["'tea' twice"]),
        ('[{"tea": 0.5}, {"jam": -1}]', ["Row 2", "'-1'"]),
        ("[" * 100_000, ["nested too deeply"]),
        ("day,tid,item,price / mon,1,a,2 / mon,2,b,3 / Total,3,,5", ["Line 4", "'Total'"]),
        ("tid,a,b / ,-,- / T1,0.5,1", ["Line 2", "no transaction id"]),
        ("tid,item / 1,a / 2,b / 3,a / Total,3", ["Line 5", "'Total'"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(InputError) as error:
        read_content(lines(text))
    assert [word for word in words if word not in error.value.worded("command")] == []


def test_the_options_work_alone():
    def rows(text, *format, **options):
        return rows_of(read_content(lines(text), *format, **options).database)

    assert rows("tea,milk / 2,0 / 1,3", certain=True) == baskets("tea / tea,milk")
    assert rows("tea:2 milk:0 / tea:1 tea:3", certain=True) == baskets("tea / tea")
    assert rows("tid,item,n / 1,a,0 / 1,a,2 / 1,b,-1", probability_column="n", certain=True) == baskets("a")
    assert rows("Age,tea,milk / 34,0.9,0.8 / 51,0.7,", ignore_column="Age") == SURE
    assert rows("colour,size / red,big", "attributes") == baskets("colour=red,size=big")
    assert rows("a,b / x,tea milk / x,tea jam", items_column="b") == TWO
    assert rows("tea milk / tea jam", items_column=1) == TWO
    assert rows("eins,zwei / tea,milk / tea,jam", header=True, input_format="baskets") == TWO
    assert rows("Item 1,Item 2 / tea", header=False) == baskets("Item 1,Item 2 / tea")
    assert rows(ASKED[1][0], id_column=["Member", "Date"]) == ASKED[1][1]
    assert rows(SHOP + "y,n", "attributes") == baskets("tea=y,milk=n")
    for format in ("arff", "json", "parquet", "counted"):
        with pytest.raises(InputError):
            rows("tea,milk", format)


def parquet(frame, **options):
    frame.to_parquet(content := io.BytesIO(), **options)
    return content.getvalue()


def test_frames_arrays_and_parquet():
    long = pd.DataFrame({"tid": [1, 1, 2], "item": ["tea", "milk", "tea"], "p": [0.9, 0.8, 0.7]})
    lists = [["tea", "milk"], ["tea", "jam"]]
    for frame, rows in (
        (pd.DataFrame({"id": [0, 1], "items": lists}), TWO),
        (pd.DataFrame({"Waren": lists}), TWO),
        (pd.DataFrame({"Waren": lists}).explode("Waren"), TWO),
        (pd.DataFrame(lists, columns=["0", "1"]), TWO),
        (pd.DataFrame(SURE), SURE),
        (pd.DataFrame(SURE, index=["T100", "T200"]), SURE),
        (pd.DataFrame({"entries": SURE}), SURE),
        (long, SURE),
        (long.astype({"item": "category"}), SURE),
    ):
        assert rows_of(read(frame)) == rows
        reading = read_content(parquet(frame))
        assert (reading.format, rows_of(reading.database)) == ("parquet", rows)
    for orient in ("records", "columns", "split"):
        assert rows_of(read_content(long.to_json(orient=orient)).database) == SURE
    assert rows_of(read([["tea", "milk"], ["tea", float("nan")], ["tea", None]])) == baskets(
        "tea,milk / tea / tea"
    )
    assert rows_of(read(np.array([[1, 0, 1], [1, 1, 0]]))) == baskets("1,3 / 1,2")
    assert rows_of(read(np.array([[1, 5], [2, 5]]))) == baskets("1,5 / 2,5")
    assert rows_of(read(long.values.tolist())) == SURE
    with pytest.raises(Question):
        read([[1, 0, 1], [1, 1, 0]])
    with pytest.raises(InputError, match="damaged"):
        read_content(parquet(long)[:-20])


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def book_with(cell):
    book = openpyxl.Workbook()
    book.active.title = "Data"
    for row in (["tea", "milk"], [0.9, cell], [0.7]):
        book.active.append(row)
    return book


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1/2"])
def test_a_bad_cell_is_found_wherever_its_tab_stands(cell):
    book = book_with(cell)
    chart = BarChart()
    chart.add_data(Reference(book.active, 1, 2, 1, 3))
    book.create_chartsheet("Chart", 0).add_chart(chart)
    with pytest.raises(InputError, match="Cell B2"):
        read_content(saved(book))

    book = book_with(cell)
    book.create_sheet("Notes")["A1"] = "by hand"
    reordered = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book))) as old, zipfile.ZipFile(reordered, "w") as new:
        for name in old.namelist():
            xml = old.read(name)
            if name == "xl/workbook.xml":
                data, notes = re.findall(rb"<sheet [^>]*>", xml)
                xml = xml.replace(data + notes, notes + data)
            new.writestr(name, xml)
    assert openpyxl.load_workbook(reordered).sheetnames == ["Notes", "Data"]
    with pytest.raises(InputError, match="Cell B2"):
        read_content(reordered.getvalue())


def test_a_hidden_sheet_is_passed_over_unless_it_is_chosen():
    book = book_with(0.8)
    hidden = book.create_sheet("Old", 0)
    hidden.append(["jam"]), hidden.append([0.5])
    hidden.sheet_state, book.active = "hidden", 1
    assert rows_of(read_content(saved(book)).database) == SURE
    assert rows_of(read_content(saved(book), sheet="Old").database) == [{"jam": 0.5}]
