"""What the words of a header mean."""

import re

_IDS = (
    "tid transactionid transaction transid trans txnid txn txid tx transactionno transactionnumber "
    "transactions basketid basket orderid order ordernumber orderno invoiceno invoiceid invoice "
    "receiptid receipt sessionid session id rowid row index idx no nr t"
)
_ITEMS = "item itemname items itemid productname product productid article itemdescription sku stockcode"
_PROBABILITIES = (
    "probability prob p pr probabilities existentialprobability existenceprobability itemprobability "
    "proba likelihood chance confidence certainty"
)
# Each role's spellings, the likeliest first.
ROLES = {"id": _IDS.split(), "item": _ITEMS.split(), "probability": _PROBABILITIES.split()}
LIST_WORDS = frozenset(["items", "itemset", "itemsets", "contents", "content", "products", "itemsbought"])
LIST_WORDS |= {"transaction", "transactions", "basket", "itemlist", "listofitems"}
SURE_ID_WORDS = ("tid", "transactionid")  # the others may be items' names
REMARK_WORDS = frozenset(["remark", "remarks", "note", "notes", "comment", "comments", "description"])
REMARK_WORDS |= {"name", "customer", "date", "time", "timestamp"}
_TITLE = re.compile(
    r"\b(table \d|figure \d|tid|transactions?|database|data ?set|data|export(ed)?|generated|created|report"
    r"|source|title|date|minsup|example)\b",
    re.IGNORECASE,
)
_ROLE_OF = {word: role for role, words in ROLES.items() for word in words}


def header_word(cell: str) -> str:
    """
    >>> header_word("Transaction_ID"), header_word("Probability (%)")
    ('transactionid', 'probability')
    """
    return re.sub(r"\([^()]*\)$|[\s_.%#:-]", "", cell.casefold())


def role_of(cell: str) -> str | None:
    return _ROLE_OF.get(header_word(cell))


def starts_with_id(line: str) -> bool:
    return role_of(re.split(r"[\s,;]", line.strip().replace('"', ""))[0]) == "id"


def has_title_words(text: str) -> bool:
    return bool(_TITLE.search(text))
