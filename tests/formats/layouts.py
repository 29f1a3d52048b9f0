"""Random transactions as a table in every layout, under ordinary headers, unfamiliar ones or none."""

import csv
import io
import random

from ufpm_core.model.notation import braces

GOODS = [
    "tea",
    "milk",
    "jam",
    "bread",
    "eggs",
    "rice",
    "salt",
    "figs",
    "beer",
    "soap",
    "oats",
    "leek",
    "ham",
    "kale",
    "nuts",
    "cola",
]
NAMINGS = (
    lambda n: GOODS[n],
    lambda n: GOODS[n] if n % 3 else f"green {GOODS[n]}",
    lambda n: "abcdefghijklmnop"[n],
    lambda n: f"SKU{100 + 7 * n}",
    lambda n: str(1000 + 37 * n),
)
IDS = (
    lambda n: str(n + 1),
    lambda n: f"T{100 * n + 100}",
    lambda n: str(536365 + 3 * n),
    lambda n: f"R-{n:04}",
)
ORDINARY = {
    "id": ["tid", "Transaction", "order_id", "InvoiceNo", "TransactionID", "id"],
    "item": ["item", "Product", "product_name", "Description"],
    "items": ["items", "Products", "basket"],
    "probability": ["probability", "p", "Prob"],
    "date": ["Date", "timestamp"],
    "shop": ["store", "Branch"],
    "price": ["price", "Amount"],
    "count": ["Item(s)", "size"],
    "slot": ["Item {}", "product{}", "V{}"],
}
UNFAMILIAR = {
    "id": ["Bon", "Kassenzettel", "单号"],
    "item": ["Ware", "Artikel", "商品"],
    "items": ["Einkauf", "Achats"],
    "probability": ["Sicherheit", "Wert"],
    "date": ["Tag", "Fecha"],
    "shop": ["Laden", "Tienda"],
    "price": ["Preis", "Importe"],
    "count": ["Anzahl"],
    "slot": ["Posten {}", "Ware_{}"],
}
EXTRAS = {
    "date": lambda chance, n: f"2020-03-{1 + n // 4:02}",
    "shop": lambda chance, n: chance.choice(["north", "south", "harbour"]),
    "price": lambda chance, n: f"{chance.uniform(2, 90):.2f}",
}
LAYOUTS = (
    "long",
    "uncertain long",
    "wide",
    "uncertain wide",
    "baskets",
    "counted baskets",
    "lists",
    "attributes",
)


def random_table(seed, layout, headers):
    """The text, and the transactions that it holds. `headers` is ORDINARY, UNFAMILIAR or None."""
    chance = random.Random(f"{seed} {layout}")
    words = {role: chance.choice(spellings) for role, spellings in (headers or ORDINARY).items()}
    names = list(map(chance.choice(NAMINGS), range(chance.randint(6, 16))))
    draw = (lambda: chance.randint(1, 99) / 100) if "uncertain" in layout else lambda: 1
    rows = [
        {n: draw() for n in chance.sample(names, chance.randint(1, 5))} for _ in range(chance.randint(20, 45))
    ]
    if chance.random() < 0.3:
        rows = [dict(sorted(row.items())) for row in rows]
    label = chance.choice(IDS)
    extras = chance.sample(sorted(EXTRAS), chance.choice([0, 0, 1, 1, 2]))
    roles = ["id"] * ("long" in layout or chance.random() < 0.6) + extras
    if chance.random() < 0.3:
        chance.shuffle(roles)
    facts = [
        [label(n) if role == "id" else EXTRAS[role](chance, n) for role in roles] for n in range(len(rows))
    ]
    header = [words[role] for role in roles]
    if "long" in layout:
        uncertain = layout != "long"
        header += [words["item"], *[words["probability"]] * uncertain]
        body = [[*f, n, *[p] * uncertain] for f, row in zip(facts, rows, strict=True) for n, p in row.items()]
        if chance.random() < 0.2:
            chance.shuffle(body)
    elif "wide" in layout:
        yes, no = chance.choice([("1", "0"), ("True", "False"), ("1", ""), ("y", "n")])
        blank = no if layout == "wide" else chance.choice(["", "0"])
        cells = [[(yes if row[n] == 1 else row[n]) if n in row else blank for n in names] for row in rows]
        body = [[*f, *row] for f, row in zip(facts, cells, strict=True)]
        if not headers:
            rows = [{str(len(roles) + 1 + names.index(n)): p for n, p in row.items()} for row in rows]
        header += names
    elif "baskets" in layout:
        counted, padded = layout != "baskets", chance.random() < 0.5
        header += [words["count"]] * counted + [words["slot"].format(n + 1) for n in range(5)]
        body = [
            [*f, *[len(r)] * counted, *r, *[""] * (5 - len(r)) * padded]
            for f, r in zip(facts, rows, strict=True)
        ]
    elif layout == "lists":
        join = chance.choice([",".join, ", ".join, "|".join, ";".join, lambda r: str(list(r)), braces])
        header += [words["items"]]
        body = [[*f, join(row)] for f, row in zip(facts, rows, strict=True)]
    else:
        values = [chance.sample(["low", "mid", "high", "red", "blue", "wet", "dry"], 3) for _ in range(4)]
        cells = [[chance.choice(column) for column in values] for _ in rows]
        kept = [index for index, role in enumerate(roles) if role != "shop"]
        header = [header[index] for index in kept] + ["sky", "wind", "mood", "soil"]
        body = [[*(f[index] for index in kept), *row] for f, row in zip(facts, cells, strict=True)]
        columns = header[-4:] if headers else range(len(kept) + 1, len(kept) + 5)
        rows = [{f"{column}={value}": 1 for column, value in zip(columns, row, strict=True)} for row in cells]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=chance.choice(",,,;\t"), lineterminator="\n")
    writer.writerows([header, *body] if headers else body)
    return text.getvalue(), rows
