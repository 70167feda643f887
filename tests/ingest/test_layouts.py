"""One table saved in many ways, and files whose shape is hard to see."""

import gzip

import pytest

from tests.ingest.loaded import Loaded

CLEAN = 'id,name,paid,day\n1,Zoë,12.50,2024-03-15\n2,"Lee, ""Al""",7.25,2024-01-02\n3,Bo,1030.00,2024-12-31\n'
HEADER, BODY = CLEAN.split("\n", 1)
TABLE = [
    ["id", "name", "paid", "day"],
    ["1", "Zoë", "12.50", "2024-03-15"],
    ["2", 'Lee, "Al"', "7.25", "2024-01-02"],
    ["3", "Bo", "1030.00", "2024-12-31"],
]


def joined(delimiter, quote=lambda cell: cell):
    return "".join(delimiter.join(map(quote, row)) + "\n" for row in TABLE)


def doubled(cell):
    return '"' + cell.replace('"', '""') + '"'


SAME = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed_ends": CLEAN.replace("\n", "\r\n", 2),
    "no_last_end": CLEAN.rstrip(),
    "dos_end": CLEAN + "\x1a",
    "semicolon": joined(";").replace(".", ","),
    "tab": joined("\t"),
    "pipe": joined("|"),
    "tilde": joined("~"),
    "space": joined(" ", doubled),
    "comma_space": joined(", ", doubled),
    "declared": "sep=;\n" + joined(";"),
    "single_quotes": joined(",", lambda cell: f"'{cell}'"),
    "backslash": CLEAN.replace('""Al""', r"\"Al\""),
    "never_escaped": CLEAN.replace('""Al""', '"Al"'),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf16": CLEAN.encode("utf-16"),
    "utf16_no_bom": CLEAN.encode("utf-16-be"),
    "cp1252": CLEAN.encode("cp1252"),
    "zipped": gzip.compress(CLEAN.encode("utf-16")),
    "title": "Payments, by person\n\n" + CLEAN,
    "padded_title": "Payments,,,\nExported,2024-05-01,,\n,,,\n" + CLEAN,
    "comments": "# made by hand, with care, and, commas\n# second\n" + CLEAN,
    "many_comments": "# about\n#\n# it, and more\n" * 5 + CLEAN,
    "ruled": f"{HEADER}\n--,----,----,---\n{BODY}",
    "footer": CLEAN + "\nSource: the ledger\n(3 rows)\n",
    "padded_footer": CLEAN + "Figures are provisional,,,\n",
    "blank_rows": "\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "blank_columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "delimiter_ends_rows": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "delimiter_ends_header": f"{HEADER},\n{BODY}",
    "header_twice": f"{HEADER}\n{CLEAN}",
    "header_again": CLEAN.replace("3,Bo", f"{HEADER}\n3,Bo"),
    "spaced_header": CLEAN.replace("name,", " name ,"),
    "units_row": f"{HEADER}\n,,EUR,\n{BODY}",
    "dashes_for_units": f"{HEADER}\n-,-,[-],\n{BODY}",
    "rdb_types": f"{HEADER}\n5n,15s,8n,10d\n{BODY}",
    "dated_title": f"Payments,,as of,2024-05-01\n,,,\n{CLEAN}",
    "logger_above": f"LOG5,north,unit 7,1234,v2,hourly\n{CLEAN}",
    "numbered_notes": CLEAN + '\nLegend:\n..,not available\n\nFootnotes:\n1,"Final, we hope."\n',
    "notes_at_once": CLEAN + "Notes:,,,\nAll are final,,,\n",
    "title_above_spaces": '"Payments by person"\n\n' + joined(" ", doubled),
    "framed": "Payments\n------\n" + "".join(f"|{line}|\n------\n" for line in joined("|").splitlines()),
    "groups_not_needed": f"Who,,What,\n{CLEAN}",
}

# The file, and the table with its rows divided by | and its cells by commas. An empty cell is NULL.
OTHER = {
    "no_header": ("1,Ann,2.5\n2,Bo,3.5\n", "column_1,column_2,column_3|1,Ann,2.5|2,Bo,3.5"),
    "no_header_sparse": ("1,,,\n2,a,b,c\n3,d,e,f\n", "column_1,column_2,column_3,column_4|1,,,|2,a,b,c|3,d,e,f"),
    "no_header_words": ("a,red\nb,red\nc,red\n", "column_1,column_2|a,red|b,red|c,red"),
    "words": ("name,town\nAnn,Oslo\nBo,Rome\n", "name,town|Ann,Oslo|Bo,Rome"),
    "row_names": ("a\tb\nx\t1\t2\ny\t3\t4\n", "column_1,a,b|x,1,2|y,3,4"),
    "addresses": ("address\n12 High St\n14 Low Rd\n", "address|12 High St|14 Low Rd"),
    "quoted_lines": ('"a;b"\n"1;x"\n', "a;b|1;x"),
    "words_first": ("k,a,b\nx,late,out\ny,1,2\nz,3,4\n", "k x,a late,b out|y,1,2|z,3,4"),
    "only_header": ("a,b\n", "a,b"),
    "years": ("land,2022,2023\nPeru,5,6\nChad,7,8\n", "land,2022,2023|Peru,5,6|Chad,7,8"),
    "days": ("shop,2024-01-01,2024-01-02\nA,5,6\nB,7,8\n", "shop,2024-01-01,2024-01-02|A,5,6|B,7,8"),
    "index_column": (",n\n0,5\n1,6\n", "column_1,n|0,5|1,6"),
    "repeated_names": ("a,A,a,a_2\n1,2,3,4\n", "a,A_3,a_4,a_2|1,2,3,4"),
    "groups": (
        ",Q1,,Q2,\nshop,sold,left,sold,left\nA,1,2,3,4\nB,5,6,7,8\n",
        "shop,Q1 sold,Q1 left,Q2 sold,Q2 left|A,1,2,3,4|B,5,6,7,8",
    ),
    "pivot_index": (",net,net\n,sum,mean\nshop,,\nA,1,2\nB,3,4\n", "shop,net sum,net mean|A,1,2|B,3,4"),
    "two_rows": ("shop,net,gross\n,sales,sales\nA,1,2\nB,3,4\n", "shop,net sales,gross sales|A,1,2|B,3,4"),
    "keys_above_two_columns": ("Report,Sales\nMade,today\n\nshop,n\nA,1\nB,2\n", "shop,n|A,1|B,2"),
    "one_column": ("name\nAnn Lee\nBo Ek\n", "name|Ann Lee|Bo Ek"),
    "one_column_of_decimals": ("price\n1,5\n2,25\n", "price|1.50|2.25"),
    "one_column_of_times": ("made at\n2024-01-01 10:00:00\n", "made at|2024-01-01 10:00:00"),
    "lists_in_cells": ("name,ids\nAnn,1;2;3\nBo,4;5;6\n", "name,ids|Ann,1;2;3|Bo,4;5;6"),
    "decimal_commas_alone": ("1,5;2,5\n3,5;4,5\n", "column_1,column_2|1.5,2.5|3.5,4.5"),
    "ends_left_out": ("a,b,c\n1,x,y\n2,z\n3,w\n", "a,b,c|1,x,y|2,z,|3,w,"),
    "lined_up": ("n   town  k\n1   Oslo  10\n22  Rome  3\n", "n,town,k|1,Oslo,10|22,Rome,3"),
    "unquoted_spaces": ("n town k\n1 Oslo 5\n2 New York 6\n", "n,town,k|1,Oslo,5|2,New York,6"),
    "paths": ('n,path\n1,"C:\\a\\"\n2,C:\\new\n', "n,path|1,C:\\a\\|2,C:\\new"),
    "inches": ("n,size\n1,5\" nail\n2,'s Gravenhage\n", "n,size|1,5\" nail|2,'s Gravenhage"),
    "lines_in_cell": ('n,note\n1,"a\n\nb\r\nc"\n2,d\n', "n,note|1,a\n\nb\r\nc|2,d"),
    "guarded_zeros": ('zip,n\n="007",1\n="012",2\n', "zip,n|007,1|012,2"),
    "total_stays": ("shop,n\nA,1\nB,2\n\nTotal,3\n", "shop,n|A,1|B,2|Total,3"),
    "sparse_last_row": ("shop,n,k\nA,1,2\nB,,\n", "shop,n,k|A,1,2|B,,"),
    "section_row": ("shop,n,k\nA,1,2\n\nSouth,,\nB,3,4\n", "shop,n,k|A,1,2|South,,|B,3,4"),
    "cyrillic": (
        "город,n\nМосква и область,1\nНижний Новгород,2\n".encode("cp1251"),
        "город,n|Москва и область,1|Нижний Новгород,2",
    ),
    "keys_above_years": ("From,Census,\n\nland,2022,2023\nPeru,5,6\n", "land,2022,2023|Peru,5,6"),
    "quoted_title": (
        '"Output, by land, yearly"\nland,2022,2023\nPeru,5,6\nChad,7,8\n',
        "land,2022,2023|Peru,5,6|Chad,7,8",
    ),
    "mostly_short": ("a,b,c,d\n1,5,,\n2,6\n3,7\n4,,x,y\n", "a,b,c,d|1,5,,|2,6,,|3,7,,|4,,x,y"),
    "quotes_in_prose": ('n,k,m\n1,"a",x\n2,"a "big", red box",y\n', 'n,k,m|1,a,x|2,a "big", red box,y'),
    "heading_word": ("Rain\ntotal\n1\n2\n", "Rain total|1|2"),
    "own_style": ("site,Rain\nname,fallen\nA1,1\nB2,2\n", "site name,Rain fallen|A1,1|B2,2"),
    "remark_first": ("site,n\nA,pending\nB,1\nC,2\nD,3\n", "site,n|A,|B,1|C,2|D,3"),
    "total_first": ("site,n\nAll sites,see below\nA,1\nB,2\nC,3\n", "site,n|All sites,|A,1|B,2|C,3"),
    "pounds_in_a_word": ("t,£million\nA,1\n".encode("cp1252"), "t,£million|A,1"),
    "dashes_in_data": ("site,a,b\nA,-,-\nB,1,2\n", "site,a,b|A,,|B,1,2"),
    "seconds_first": ("a,b\n5s,6s\n7s,8s\n", "a,b|5,6|7,8"),
    "gains_a_name": ("a,b\n1,x\n2,y\na,b,c\n1,x,2\n3,y,4\n5,z,6\n", "a,b,c|1,x,|2,y,|1,x,2|3,y,4|5,z,6"),
    "decomposed_name": ("cafe\u0301,n\nA,１\n", "café,n|A,1"),
    "two_encodings": ("t,n\nZoë,1\n".encode() + "José,2\n".encode("cp1252"), "t,n|Zoë,1|José,2"),
}

# Files that are read under an assumption, written as above.
ROWS = "1,x,2\n3,y,4\n5,z,6\n"
ABC = "a,b,c|1,x,2|3,y,4|5,z,6"
GUESSED = {
    "open_quote_in_header": ('a,"b,c\n' + ROWS, ABC),
    "lost_quote_in_header": ('"a","b,"c"\n' + ROWS, ABC),
    "other_delimiter_in_header": ("a;b;c\n" + ROWS, ABC),
    "extra_delimiter_in_header": ("a,,b,c\n" + ROWS, ABC),
    "header_in_comment": ("# ask the lab\n# a b c\n" + ROWS.replace(",", "  "), ABC),
    "gains_a_cell": ("a,b\n1,x\n" + ROWS + "7,w\n", "a,b,column_3|1,x,|1,x,2|3,y,4|5,z,6|7,w,"),
    "gains_a_sparse_cell": ("a,b\n1,x\n2,y\n3,x,\n4,y,late\n5,z,\n", "a,b,column_3|1,x,|2,y,|3,x,|4,y,late|5,z,"),
    "name_short": ("a,b\n" + ROWS, ABC.replace(",c", ",column_3")),
    "quoted_row_names": ('"a","b"\n"x",1,2\n"y",3,4\n', "column_1,a,b|x,1,2|y,3,4"),
    "questions_under_names": ("a,b,c\nHow old?,Why?,How far?\n{q1},{q2},{q3}\n" + ROWS, ABC),
    "notes_under_names": (
        "Title,Prices\nCode,PX\nSet,Main\nScale,\nUnit,Index\nReleased,17-01-2024\n" + "1990,5\n1991,6\n" * 4,
        "Title,Prices" + "|1990,5|1991,6" * 4,
    ),
    "summary_above": ("What,Sum\nIn,5\nOut,6\n\na,b,c\n" + ROWS * 2, ABC + ABC[5:]),
    "polish": ("t,n\nŁódź,1\nWrocław,2\n".encode("cp1250"), "t,n|Łódź,1|Wrocław,2"),
    "latin2": ("t,n\nŚląsk,1\nWrocław,2\n".encode("iso8859_2"), "t,n|Śląsk,1|Wrocław,2"),
    "czech": ("t,n\nPlzeň,1\nNové Město,2\nPřerov,3\n".encode("cp1250"), "t,n|Plzeň,1|Nové Město,2|Přerov,3"),
    "turkish": ("t,n\nEskişehir,1\nKırıkkale,2\nÇorum,3\n".encode("cp1254"), "t,n|Eskişehir,1|Kırıkkale,2|Çorum,3"),
    "mac": ("t,n\nJosé,1\nFrançois,2\n".encode("mac_roman"), "t,n|José,1|François,2"),
    "dos": ("t,n\nMüller,1\nKöln,2\n".encode("cp850"), "t,n|Müller,1|Köln,2"),
    "facts_above_periods": ("Name,Prices\nCode,0017\nUnit,000\n" + "2023-01,5\n" * 6, "Name,Prices" + "|2023-01,5" * 6),
    "not_split": ("Rain\nat the airport\n1948  85\n1949  14\n", "Rain|at the airport|1948  85|1949  14"),
    "could_be_czech": ("t,n\nSøren,1\nHélène,2\n".encode("cp1252"), "t,n|Søren,1|Hélène,2"),
}
OTHER |= GUESSED

# The file, the ids that are loaded, and each rejected line with a word of its reason.
REJECTS = {
    "long": ("id,a,b\n1,x,y\n2,x,y,z\n3,x,y\n", [1, 3], [(3, "4 cells")]),
    "split_thousands": (
        "id,n\n1,998\n2,999\n3,1,000\n4,1,001\n5,1,002\n",
        [1, 2],
        [(4, "3 cells"), (5, "3 cells"), (6, "3 cells")],
    ),
    "split_names": (
        "id,who\n1,Al\n2,Bo\n3,Ek, Cy\n4,Ek, Di\n5,Ek, Ed\n",
        [1, 2],
        [(4, "3 cells"), (5, "3 cells"), (6, "3 cells")],
    ),
    "short": ("id,a,b\n1,x,y\n2,xy\n3,x,y\n", [1, 3], [(3, "2 cells")]),
    "shifted": ("id,a,b\n1,x,\n2,,x,\n3,x,\n4,x,y\n5,x,y\n", [1, 3, 4, 5], [(3, "4 cells")]),
    "open_quote": ('id,a,b\n1,"x\ny",z\n2,"x,y\n3,x,y\n4,"x",y\n', [1, 3, 4], [(4, "quotes")]),
    "cut_off": ('id,a,b\n1,x,y\n2,x,y\n3,x,"half a sen', [1, 2], [(4, "quotes")]),
    "second_table": (
        "id,n\n1,5\n2,6\n3,7\n\nshop,k,m\nA,1,2\n",
        [1, 2, 3],
        [(6, "another table"), (7, "another table")],
    ),
}

REFUSED = {
    "empty": (b"", "Is empty"),
    "blank": ("\n \n\n", "Has no rows"),
    "binary": (bytes(range(256)) * 8, "not a text file"),
    "page": ("<!DOCTYPE html>\n<p>Not found, sorry</p>\n", "HTML"),
    "half_zipped": (gzip.compress(CLEAN.encode())[:-20], "unfinished archive"),
    "unquoted_commas": ("id,paid\n1,2,50\n2,3,75\n", "Line 2: Has 3 cells"),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    files = {f"data/same_{name}.csv": content for name, content in SAME.items()}
    files |= {f"data/{name}.csv": case[0] for cases in (OTHER, REJECTS, REFUSED) for name, case in cases.items()}
    as_bytes = {name: content if isinstance(content, bytes) else content.encode() for name, content in files.items()}
    return Loaded(tmp_path_factory.mktemp("layouts"), as_bytes)


@pytest.mark.parametrize("name", SAME)
def test_it_reads_as_the_clean_file_does(loaded, name):
    table = loaded.tables[f"same_{name}"]
    assert loaded.text(table.name) == TABLE
    assert [column.type for column in table.columns] == ["BIGINT", "VARCHAR", "DECIMAL(18,2)", "DATE"]
    assert (table.rejected_rows, table.assumptions) == (0, [])


@pytest.mark.parametrize("name", OTHER)
def test_the_table_is_found(loaded, name):
    assert "|".join(",".join(cell or "" for cell in row) for row in loaded.text(name)) == OTHER[name][1]
    assert loaded.tables[name].rejected_rows == 0


@pytest.mark.parametrize("name", REJECTS)
def test_a_bad_line_costs_only_itself(loaded, name):
    content, ids, rejected = REJECTS[name]
    assert [id_ for (id_,) in loaded.select(f"SELECT id FROM {name}")] == ids
    kept = loaded.select("SELECT line, reason, text FROM meta.rejected_lines WHERE table_name = ?", name)
    assert [(line, text) for line, _, text in kept] == [(line, content.split("\n")[line - 1]) for line, _ in rejected]
    assert all(word in reason for (_, word), (_, reason, _) in zip(rejected, kept, strict=True))
    assert loaded.select("SELECT rejected_rows FROM meta.sources WHERE table_name = ?", name) == [(len(rejected),)]
    assert any(warning.startswith(f"data/{name}.csv") for warning in loaded.warnings)


@pytest.mark.parametrize("name", REFUSED)
def test_an_unreadable_file_is_named_with_its_cause(loaded, name):
    assert loaded.tables[name].status == "failed"
    assert any(error.startswith(f"data/{name}.csv: ") and REFUSED[name][1] in error for error in loaded.errors)


def test_titles_and_footers_can_be_queried(loaded):
    sql = "SELECT line, is_data, text FROM meta.rejected_lines WHERE table_name = ?"
    assert loaded.select(sql, "same_title") == [(1, False, "Payments, by person")]
    assert loaded.select(sql, "same_footer") == [(6, False, "Source: the ledger"), (7, False, "(3 rows)")]


def test_a_row_of_units_tells_the_currency(loaded):
    assert loaded.column("same_units_row", "paid").currency == "EUR"


@pytest.mark.parametrize("name", ["no_header", "unquoted_spaces", "row_names", "quoted_lines", "words_first", *GUESSED])
def test_a_guess_at_the_layout_is_disclosed(loaded, name):
    assert loaded.select("SELECT count(*) FROM meta.conversions WHERE table_name = ? AND is_assumption", name) == [(1,)]


def test_rows_that_describe_the_columns_can_be_queried(loaded):
    sql = "SELECT line, text FROM meta.rejected_lines WHERE table_name = 'questions_under_names'"
    assert loaded.select(sql) == [(2, "How old?,Why?,How far?"), (3, "{q1},{q2},{q3}")]
