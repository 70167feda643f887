"""What column names say. Names decide only where the values cannot."""

import re
import unicodedata
from functools import cache

from addm_pipeline.common.text import words
from addm_pipeline.words.names import KEY_WORDS, is_whole_word, singular
from addm_pipeline.words.vocabulary import word_set


def first_of_each(groups: str) -> dict[str, str]:
    """From 'a b c; d e', each word in lower case with the first word of its group."""
    return {spelling.lower(): group.split()[0] for group in groups.split(";") for spelling in group.split()}


KEY = KEY_WORDS | word_set(
    """ids reference zip zipcode postcode postal phone tel fax mobile extension ssn ein iban isbn ean upc sku barcode
    fips seq sequence numero"""
)
MONEY = word_set(
    """amount amt price prc cost revenue rev sales fee charge salary wage pay paid payment pmt payout payroll income
    spend spent spending expense expenditure budget profit refund freight shipping tax vat discount commission bonus
    premium rent fare tip toll debit credit deposit withdrawal loan debt principal interest cash earnings gdp gmv mrr
    arr aum turnover proceeds subtotal balance bal billed invoiced owed dues donation funding compensation tuition
    royalty dividend surcharge cogs msrp arpu aov ltv betrag preis kosten umsatz gehalt saldo prix montant cout
    salaire precio importe monto gasto costo coste ingreso preco valor prezzo importo bedrag prijs"""
)
# Money when the values have the look of it, or a currency column stands beside them.
MAYBE_MONEY = word_set("total tot value val net gross sum due outstanding limit worth margin actual local lcy")
QUANTITY = word_set(
    """count cnt n num number nbr qty quantity units items pieces pcs orders visits views clicks impressions sessions
    users customers people persons employees headcount hc fte seats shares points votes calls tickets population
    stock inventory onhand hand volume vol menge anzahl cantidad quantite"""
)
DURATION = word_set(
    "duration age tenure years yrs months weeks days hours hrs minutes mins seconds secs sec ms milliseconds time"
)
PHYSICAL = word_set(
    """weight wt mass height length width depth distance dist area size bytes speed temperature temp pressure humidity
    latitude lat longitude lon lng score rating rank
    energy power dose humid visibility altitude voltage"""
)
RATIO = word_set(
    """rate ratio pct perc percent percentage share proportion fraction frac avg average mean median per ctr cvr cpc
    cpm cpa roi roas apr apy arpu aov probability prob utilization utilisation fx taux tasa porcentaje prozent anteil"""
)
MEASURED = MONEY | MAYBE_MONEY | QUANTITY | DURATION | PHYSICAL | RATIO
SIGNED = word_set("temp temperature change chg delta diff difference offset net variance growth adj adjustment")
CATEGORY = word_set(
    """type typ kind class category cat status stat state flag flg ind indicator is has group grp tier segment priority
    gender sex region mode method stage grade weekday dow version"""
)
CALENDAR = word_set("year yr fy jahr annee ano month mth quarter qtr week wk period date dt day yyyymm yyyymmdd")
CURRENCY = word_set("currency ccy cur curr crcy curcy waers wahrung waehrung devise moneda moeda valuta")
COINS = word_set("cent cents pence pennies penny paise centavos centimes")
MINOR = word_set("minor subunit subunits smallest")

# What may end a name written without breaks, as in totalprice, acctbal or orderkey.
GLUED = re.compile(
    r"(.{2,}?)(price|cost|amount|amt|key|qty|quantity|balance|bal|date|status|number|code|total|flag|flg|name|pct"
    r"|currency|ccy|type|priority|salary|weight|ratio|id)"
)


def plain(text: str) -> str:
    """The text without accents."""
    if text.isascii():
        return text
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))


@cache
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name, with glued ones taken apart."""
    found: list[str] = []
    for word in words(plain(name).replace("%", " pct ").replace("#", " no ")):
        glued = None if is_whole_word(word) else GLUED.fullmatch(word)
        found += glued.groups() if glued else [word]
    return tuple(found)


@cache
def terms(name: str) -> frozenset[str]:
    """The words of a name as written, taken apart and in the singular, to look up in a vocabulary."""
    return frozenset(form for word in (*name_words(name), *words(plain(name))) for form in (word, singular(word)))


def names_own_key(column: str, table: str) -> bool:
    """Whether the name is that of the table's own identifier: `id`, or `order_id` or `ord_no` in `orders`."""
    *stem, last = [word for word in name_words(column) if len(word) > 1] or [""]
    if not stem:
        return last in ("id", "uuid", "guid", "pk")
    subject = singular((name_words(table) or ("",))[-1])
    whole = singular("".join(name_words(table)))
    is_subject = subject == stem[-1] or whole == "".join(stem) or (len(stem[-1]) > 2 and subject.startswith(stem[-1]))
    is_qualified = len(stem) > 1 and not set(stem) <= terms(table) and whole != "".join(stem)
    return last in KEY and is_subject and not is_qualified
