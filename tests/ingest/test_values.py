"""Columns of text, and the values that they are read as."""

import csv
import io
from decimal import Decimal

import pytest

from tests.ingest.loaded import Loaded

INSTANT = "TIMESTAMP WITH TIME ZONE"

# Column name: its cells, its type, its values (None where they are as written), and facts. | divides cells.
CASES = {
    "whole": ("1|-20|0", "BIGINT", None, {"conversions": []}),
    "money": ("0.10|-3.25", "DECIMAL(18,2)", None, {"conversions": []}),
    "large_money": ("123456789012.34|1.00", "DECIMAL(38,2)", None, {}),
    "measured": ("0.1234567891|2.5", "DOUBLE", None, {}),
    "exponent": ("1e3|2.5E-2", "DOUBLE", "1000.0|0.025", {}),
    "no_leading_digit": ("-.5|.25|+3", "DECIMAL(18,2)", "-0.50|0.25|3.00", {}),
    "comma": ("1,5|1.234,25", "DECIMAL(18,2)", "1.50|1234.25", {"decimal_mark": ","}),
    "thousands": ("1,234,567|1,234|12", "BIGINT", "1234567|1234|12", {"decimal_mark_assumed": False}),
    "spaced": ("1 234,5|12\u202f000|1'000", "DECIMAL(18,1)", "1234.5|12000.0|1000.0", {}),
    "indian": ("12,34,567|5", "BIGINT", "1234567|5", {}),
    "small_comma": ("0,125|1,250", "DECIMAL(18,3)", "0.125|1.250", {"decimal_mark_assumed": False}),
    "negatives": ("(1.50)|2.00-|−3.00|($4.00)|-$5|$-6", "DECIMAL(18,2)", "-1.50|-2.00|-3.00|-4.00|-5.00|-6.00", {}),
    "pounds": ("£1,234.50| £ 2 |3", "DECIMAL(18,2)", "1234.50|2.00|3.00", {"currency": "GBP"}),
    "euros": ("1,50 €|EUR 2,00", "DECIMAL(18,2)", "1.50|2.00", {"currency": "EUR"}),
    "dollars": ("$1|$2", "BIGINT", "1|2", {"currency": "$"}),
    "percent": ("12%|7.5 %|0", "DECIMAL(18,1)", "12.0|7.5|0.0", {"unit": "%"}),
    "ounces": ("12 oz|16 oz.|8 Ounces", "BIGINT", "12|16|8", {"unit": "oz"}),
    "any_unit": ("12 beds|3 beds", "BIGINT", "12|3", {"unit": "beds"}),
    "two_units": ("1 kg|200 g|3 kg", "VARCHAR", None, {"units": {"kg": 2, "g": 1}}),
    "half_percent": ("0.05|5%", "VARCHAR", None, {"units": {"": 1, "%": 1}}),
    "scales": ("$5M|$300K", "VARCHAR", None, {"units": {"mn": 1, "k": 1}}),
    "tokens": ("1|N/A|-| |NULL|2", "BIGINT", "1|||||2", {"null_tokens": {"N/A": 1, "-": 1, "NULL": 1}, "unparsed": 0}),
    "remarks": ("1|2|<5|3|see note", "BIGINT", "1|2||3|", {"unparsed": 2, "unparsed_examples": ["<5", "see note"]}),
    "not_quite": ("1|2|3|4|5|6|7|8|1_000|1O5", "BIGINT", "1|2|3|4|5|6|7|8||", {"unparsed": 2}),
    "footnotes": ("1,200 [p]|13*|4†|[x]|5.5", "DECIMAL(18,1)", "1200.0|13.0|4.0||5.5", {"unparsed": 0}),
    "flagged": ("4.5 |5.4 b|6.0 ep|: c", "DECIMAL(18,1)", "4.5|5.4|6.0|", {"unit": None, "unparsed": 0}),
    "houses": ("12|12 b|14 d", "VARCHAR", None, {}),
    "accounting": (" $-   | $(3.00)|$1.50", "DECIMAL(18,2)", "0.00|-3.00|1.50", {"unparsed": 0}),
    "errors": ("#DIV/0!|#N/A|#REF!|7", "BIGINT", "|||7", {"unparsed": 3}),
    "short_offset": ("2024/01/15 3:04:05 PM GMT+1", INSTANT, "2024-01-15 14:04:05+00", {"utc_offsets": {"+01:00": 1}}),
    "zeros": ("007|120", "VARCHAR", None, {}),
    "long_id": ("1234567890123456789012|5", "VARCHAR", None, {}),
    "phones": ("+4915112345678|+4915187654321", "VARCHAR", None, {}),
    "invoice_no": ("1|2|3|4|5|C6", "VARCHAR", None, {}),
    "version": ("1.10|1.1", "VARCHAR", None, {}),
    "hosts": ("192.168.100.200|" * 5 + "10.0.0.1", "VARCHAR", None, {}),
    "monthly": ("1/1/2024|2/1/2024", "DATE", "2024-01-01|2024-02-01", {"date_order_assumed": True}),
    "fixed": ("|".join(["23.110"] * 20), "DECIMAL(18,3)", None, {"decimal_mark_assumed": False}),
    "seats": ("12A|14A", "VARCHAR", None, {}),
    "codes": ("CAD12|CAD13", "VARCHAR", None, {}),
    "streets": ("12 high|14 low|3 mill", "VARCHAR", None, {}),
    "country": ("NA|ZA|none|N/A", "VARCHAR", None, {"null_tokens": {}}),
    "only_tokens": ("NA|NA", "VARCHAR", None, {}),
    "flags": ("TRUE|false|n/a", "BOOLEAN", "true|false|", {}),
    "answers": ("yes|no", "VARCHAR", None, {}),
    "iso": ("2024-02-29|9999-12-31", "DATE", None, {"date_formats": {}}),
    "day_first": ("31/01/2024|1/2/2024", "DATE", "2024-01-31|2024-02-01", {"date_order": "day_first"}),
    "month_first": ("01/31/24|1/2/24", "DATE", "2024-01-31|2024-01-02", {"date_order_assumed": False}),
    "both_orders": ("31/01/2024|30/01/2024|01/31/2024", "DATE", "2024-01-31|2024-01-30|", {"date_order_assumed": True}),
    "year_first": ("98-03-15|99-04-16", "DATE", "1998-03-15|1999-04-16", {"date_order": None}),
    "named": (
        "9-Mar-11|March 1st, 2024|Tue, 5 Sept 2023|3. März 2024|01JAN2020|2024/5/6",
        "DATE",
        "2011-03-09|2024-03-01|2023-09-05|2024-03-03|2020-01-01|2024-05-06",
        {},
    ),
    "two_spellings": (
        "2024-01-31|31.01.2024",
        "DATE",
        "2024-01-31|2024-01-31",
        {"date_formats": {"YYYY-MM-DD": 1, "DD.MM.YYYY": 1}},
    ),
    "no_such_day": ("2024-01-01|" * 4 + "2023-02-29", "DATE", "2024-01-01|" * 4, {"unparsed": 1}),
    "due_date": ("45366|45367", "DATE", "2024-03-15|2024-03-16", {}),
    "paid_at": ("45366.5|45367", "TIMESTAMP", "2024-03-15 12:00:00|2024-03-16 00:00:00", {}),
    "salary": ("45366|45367", "BIGINT", None, {}),
    "year_to_date": ("45366|45367", "BIGINT", None, {}),
    "order_date": ("20240315|20240101", "DATE", "2024-03-15|2024-01-01", {}),
    "date_key": ("20240315|20240101", "BIGINT", None, {}),
    "months": ("2024-01|2024-02", "VARCHAR", None, {}),
    "day_and_time": (
        "2024-01-01|2024-01-02T10:30:00.25",
        "TIMESTAMP",
        "2024-01-01 00:00:00|2024-01-02 10:30:00.25",
        {"date_formats": {}},
    ),
    "afternoon": ("1/13/2024 3:04 PM|1/2/2024 12:00:01 AM", "TIMESTAMP", "2024-01-13 15:04:00|2024-01-02 00:00:01", {}),
    "offsets": (
        "2024-01-01T09:00:00+09:00|2024-01-01T00:00:00Z|2024-01-01 05:30 +0530|2023-12-31 19:00 EST|2024-01-01 00:00",
        INSTANT,
        "|".join(["2024-01-01 00:00:00+00"] * 5),
        {"utc_offsets": {"+09:00": 1, "+00:00": 1, "+05:30": 1, "-05:00": 1, "": 1}},
    ),
    "clock": ("9:05|18.30.00|1:00 pm", "TIME", "09:05:00|18:30:00|13:00:00", {}),
    "durations": ("45:10|30:00", "VARCHAR", None, {}),
    "bus": ("1|2|3|4|5|6|7|8|9|4b", "VARCHAR", None, {"mixture": {"numbers": 9, "other values": 1}}),
    "like_a_unit": ("1|2|3|4|5|6|7|8|4b|4s", "VARCHAR", None, {"units": {}}),
    "ranges": ("1|2|3|4|10-12", "VARCHAR", None, {}),
    "outline": ("1.1|1.2|2.1|2.2|2.2.1", "VARCHAR", None, {}),
    "width": ("38|40.5|42|44|2XL", "VARCHAR", None, {}),
    "bedrooms": ("1|2|3|4|Studio", "VARCHAR", None, {}),
    "floor": ("1|2|3|4|ground", "VARCHAR", None, {}),
    "laps": ("1|2|3|4|5|6|7|8|TBD|Not counted", "BIGINT", "1|2|3|4|5|6|7|8||", {"unparsed": 2}),
    "buyer_id": ("1|2|3|4|guest", "BIGINT", "1|2|3|4|", {"unparsed": 1}),
    "summed": ("1|2|3|4|TOTAL", "BIGINT", "1|2|3|4|", {"unparsed": 1}),
    "price": ("1|2|3|4|5|6|7|8|4b|Ask Bo", "BIGINT", "1|2|3|4|5|6|7|8||", {"unparsed": 2}),
    "rare_unit": ("9 kmpl|" * 9 + "7 km/kg", "VARCHAR", None, {"units": {"kmpl": 9, "km/kg": 1}}),
    "rare_currency": ("€9|" * 9 + "7 BTC", "VARCHAR", None, {"units": {"EUR": 9, "BTC": 1}}),
    "misspelled": ("9 guests|" * 8 + "7 gusets|7x guests", "BIGINT", "9|" * 8 + "|", {"unparsed": 2}),
    "stray_unit": ("9|" * 99 + "7 lb", "VARCHAR", None, {"units": {"": 99, "lb": 1}}),
    "load_kg": ("9|8|7 kg", "BIGINT", "9|8|7", {"unit": "kg"}),
    "one_bed": ("2 beds|" * 4 + "1 bed", "BIGINT", "2|2|2|2|1", {"unit": "beds"}),
    "model": ("1:10|1:12|1:18|1:24|1:72", "VARCHAR", None, {"mixture": {"times": 4, "other values": 1}}),
    "scale": ("1:10|1:12", "VARCHAR", None, {}),
    "opens": ("9:05|" * 4 + "closed", "TIME", "09:05:00|" * 4, {"unparsed": 1}),
    "born": ("1950-01-02|" * 4 + "1948", "VARCHAR", None, {"mixture": {"dates": 4, "other values": 1}}),
    "item": ("1.1|1.2|1.10", "VARCHAR", None, {}),
    "ragged": ("1.1|1.10|1.05", "DECIMAL(18,2)", "1.10|1.10|1.05", {}),
    "cost": ("1.1|1.10", "DECIMAL(18,2)", "1.10|1.10", {}),
    "rupiah": ("Rp 15.000|Rp 500", "BIGINT", "15000|500", {"guesses": [], "currency": "IDR"}),
    "dong": ("15.000 ₫|2.500 ₫", "BIGINT", "15000|2500", {"guesses": []}),
    "harga_idr": ("15.000|2.500", "BIGINT", "15000|2500", {"guesses": []}),
    "dinars": ("KWD 1.250|KWD 2.500", "DECIMAL(18,3)", "1.250|2.500", {"guesses": []}),
    "sterling": ("£1,250|£2,500", "BIGINT", "1250|2500", {"guesses": []}),
    "yuan": ("¥1.250|¥0.5", "DECIMAL(18,3)", "1.250|0.500", {}),
    "each_its_own": ("Rp 15.000|$1.50|KWD 1.250", "DECIMAL(18,3)", "15000.000|1.500|1.250", {"guesses": []}),
    "reais": ("R$ 1.500|R$ 2.500", "BIGINT", "1500|2500", {"decimal_mark_assumed": True}),
    "pesos": ("|".join(["$15.000"] * 20), "DECIMAL(18,3)", "|".join(["15.000"] * 20), {"decimal_mark_assumed": True}),
    "full_width": ("１，２３４．５|－２|3", "DECIMAL(18,1)", "1234.5|-2.0|3.0", {}),
    "wide_dates": ("２０２４年１月２日|２０２４／０３／０４", "DATE", "2024-01-02|2024-03-04", {}),
    "arabic": ("١٢٫٥|۳", "DECIMAL(18,1)", "12.5|3.0", {}),
    "wide_codes": ("Ａ－００１|A-001|銀座１丁目", "VARCHAR", "A-001|A-001|銀座１丁目", {}),
    "accents": ("Zoe\u0308|Zoë", "VARCHAR", "Zoë|Zoë", {}),
    "all_errors": ("#REF!|#REF!", "DOUBLE", "|", {"unparsed": 2}),
    "sort_codes": ("40-47-84|20-35-61", "VARCHAR", None, {}),
}

FILES = {
    "data/open_comma.csv": 'n,k\n"1,234",a\n"2,500",b\n',
    "data/open_semicolon.csv": "n;k\n1,234;a\n2,500;b\n",
    "data/open_point.csv": "n,k\n1.234,a\n2.500,b\n",
    "data/told_by_sibling.csv": "n;k;a;b\n1.234;2,5;01/02/2024;01/31/2024\n",
    "data/open_days.csv": "day,n\n01/02/2024,1\n03/04/2024,2\n",
    "data/births.csv": "born,n\n15-Mar-55,1\n16-Mar-2055,2\n17-Mar-21,3\n",
    "data/currencies.csv": "n,paid\n1,€5.00\n2,$6\n3,7 GBP\n4,8\n",
    "data/prices.csv": "price,rate,discount,tax\n9999999.99,1234567.12,0.05,0.08\n0.10,1.5,0.1,0.2\n",
    "data/notes.csv": 'Title\nn,note\n1,"two\nlines"\n2,x\n\n3,x\nask Bo,x\n4,x\n',
    "data/set.csv": "n|day|zip|made|ok|serial|kept\n1.234|01/02/2024|123|2024.31.01|yes|45366|1\nend\n",
    "addm.yaml": """
        sources:
          - path: data/set.csv
            delimiter: "|"
            footer_rows: 1
            decimal_mark: ","
            date_order: month_first
            columns: {zip: text, made: {date_format: "%Y.%d.%m"}, OK: boolean, serial: date, kpet: text}
        """,
}


def as_csv(name, cells):
    out = io.StringIO()
    csv.writer(out).writerows([("row", name), *enumerate(cells.split("|"))])
    return out.getvalue()


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    files = {f"data/{name}.csv": as_csv(name, case[0]) for name, case in CASES.items()}
    return Loaded(tmp_path_factory.mktemp("values"), files | FILES)


@pytest.mark.parametrize("name", CASES)
def test_the_column_is_read(loaded, name):
    cells, type_, values, facts = CASES[name]
    column = loaded.column(name, name)
    assert (column.type, "|".join(row[1] or "" for row in loaded.text(name)[1:])) == (type_, values or cells)
    assert column.model_dump(include=set(facts)) == facts


@pytest.mark.parametrize(
    ("table", "first"), [("open_comma", "1234"), ("open_semicolon", "1.234"), ("open_point", "1.234")]
)
def test_an_open_decimal_mark_is_never_a_silent_guess(loaded, table, first):
    assert loaded.text(table)[1][0] == first
    assert loaded.column(table, "n").decimal_mark_assumed
    assert any(warning.startswith(f"data/{table}.csv (n)") and "decimal_mark" in warning for warning in loaded.warnings)


def test_other_columns_tell_the_conventions(loaded):
    assert loaded.text("told_by_sibling")[1] == ["1234", "2.5", "2024-01-02", "2024-01-31"]
    assert not any(column.assumptions for column in loaded.tables["told_by_sibling"].columns)


def test_an_open_date_order_is_a_recorded_assumption(loaded):
    assert loaded.text("open_days")[1][0] == "2024-02-01"
    assert loaded.column("open_days", "day").date_order_assumed
    [(said,)] = loaded.select(
        "SELECT description FROM meta.conversions WHERE table_name = 'open_days' AND is_assumption"
    )
    assert "1 February" in said


def test_a_doubtful_century_is_a_guess(loaded):
    [guess] = loaded.column("births", "born").guesses
    assert (guess.rows, "2035 to 2068" in guess.reading) == (1, True)


def test_several_currencies_get_a_column(loaded):
    assert [row[1:] for row in loaded.text("currencies")] == [
        ["paid", "paid_currency"],
        ["5.00", "EUR"],
        ["6.00", "USD"],
        ["7.00", "GBP"],
        ["8.00", None],
    ]
    assert loaded.column("currencies", "paid").currency_column == "paid_currency"
    assert loaded.select("SELECT column_count FROM meta.sources WHERE table_name = 'currencies'") == [(2,)]


def test_money_is_exact_and_ordinary_arithmetic_fits(loaded):
    sql = "SELECT sum(price), max(price * (1 - discount) * (1 + tax)), max(price * rate * (1 + tax)) FROM prices"
    price = Decimal("9999999.99")
    expected = Decimal("10000000.09"), price * Decimal("1.026"), price * Decimal("1234567.12") * Decimal("1.08")
    assert loaded.select(sql) == [expected]


def test_an_unparsed_cell_keeps_its_place(loaded):
    assert loaded.select("FROM meta.unparsed_cells WHERE table_name = 'notes'") == [
        ("notes", "n", 4, "ask Bo", "data/notes.csv", 8)
    ]


def test_settings_override_each_guess(loaded):
    assert loaded.text("set")[1:] == [["1234", "2024-01-02", "123", "2024-01-31", "true", "2024-03-15", "1"]]
    assert loaded.column("set", "zip").type == "VARCHAR"
    assert [warning for warning in loaded.warnings if "set.csv" in warning] == [
        "addm.yaml: 'kpet' under columns matches nothing in data/set.csv. Check its spelling."
    ]
