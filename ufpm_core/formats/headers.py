"""The usual English words of a header. They settle what the data leaves open, and nothing hangs on them."""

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
# The likeliest first. Wide tables that we write mark an item with one of these names, so they stay fixed.
ROLE_WORDS = {"id": _IDS.split(), "item": _ITEMS.split(), "probability": _PROBABILITIES.split()}
_OTHERS = {
    "id": "billno billid billnumber invoicenumber receiptno receiptnumber cartid ticketid ticketnumber",
    "item": "products productcode itemcode description",
    "items": "items itemset itemsets contents products itemsbought itemlist listofitems basket transaction",
    "quantity": "quantity qty count units",
    "ignore": "remark remarks note notes comment comments description name customer customerid date time "
    "timestamp day weekday store shop branch price unitprice amount total quantity city",
}
WORDS = {role: ROLE_WORDS.get(role, []) + _OTHERS.get(role, "").split() for role in ROLE_WORDS | _OTHERS}
SURE_ID_WORDS = ("tid", "transactionid")  # the others may be items' names
TITLE_WORD = re.compile(
    r"\b(table \d|figure \d|tid|transactions?|database|data ?set|data|export(ed)?|generated|created|report"
    r"|source|title|date|minsup|example)\b",
    re.IGNORECASE,
)
_ROLE_OF = {word: role for role, words in ROLE_WORDS.items() for word in words}


def header_word(cell: str) -> str:
    """
    >>> header_word("Transaction_ID"), header_word("Probability (%)")
    ('transactionid', 'probability')
    """
    return re.sub(r"(?<!item)\([^()]*\)$|[\s_.%#:-]", "", cell.casefold())


def role_of(cell: str) -> str | None:
    return _ROLE_OF.get(header_word(cell))
