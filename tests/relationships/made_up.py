"""Tables of made-up rows from a short description, with the references that they hold.

A description has a line per table, `name rows: column column ...`, which may go on over indented lines.

    id              1, 2, 3 and so on; `id+100` starts at 100, and `id+100*10` goes up in tens
    code$           a different code on each row
    note~           one of a few words
    day@            a date
    level:1-5       whole numbers in a range
    a>t.b           a reference to column b of table t; `a>>t.b` takes each value once; `a>t.b/3` only the first three
    a<t.b           values copied from that column, which make no reference
    a,b>t.c,d       a composite reference
    a=t.b           a column given earlier is also a reference to this one

A trailing `?` leaves a third of the cells empty. A leading `*` marks a composite key: rows that repeat it are dropped.
"""

import random
import re
from datetime import date, timedelta
from string import ascii_uppercase

COLUMN = re.compile(r"(\*?)([\w,]+)(>>|[+$~@:><=]|)(.*?)(\??)")


def generate(description):
    """The CSV files by path, and the references as ('table.column', 'table.column') pairs."""
    chance, tables, references = random.Random(7), {}, set()
    lines = re.sub(r"\n +", " ", re.sub(r"#.*\n", "", description)).split("\n")
    for name, count, columns in (re.fullmatch(r"(\w+) (\d+): (.*)", line).groups() for line in lines if line):
        table = tables[name] = {}
        key = []
        for is_key, headers, sign, detail, is_optional in (COLUMN.fullmatch(one).groups() for one in columns.split()):
            headers = headers.split(",")
            if sign != "=":
                rows = _values(sign, detail, int(count), tables, chance)
                rows = [[None] * len(row) if is_optional and chance.random() < 0.33 else row for row in rows]
                table.update(zip(headers, zip(*rows, strict=True), strict=True))
            key += headers if is_key else []
            if sign in (">", ">>", "="):
                parent, targets = detail.split("/")[0].split(".")
                pairs = zip(headers, targets.split(","), strict=True)
                references |= {(f"{name.lower()}.{start}", f"{parent.lower()}.{end}") for start, end in pairs}
        if key:
            kept = {row: at for at, row in enumerate(zip(*(table[header] for header in key), strict=True))}.values()
            tables[name] = {header: [values[at] for at in kept] for header, values in table.items()}
    return {f"data/{name}.csv": _csv(table) for name, table in tables.items()}, references


def _values(sign, detail, count, tables, chance):
    if sign in (">", ">>", "<"):
        target, _, first = detail.partition("/")
        parent, columns = target.split(".")
        rows = list(zip(*(tables[parent][column] for column in columns.split(",")), strict=True))[: int(first or 10**9)]
        return chance.sample(rows, count) if sign == ">>" else chance.choices(rows, k=count)
    if sign in ("", "+"):
        start, _, step = detail.partition("*")
        return [[int(start or 1) + at * int(step or 1)] for at in range(count)]
    make = {
        "$": lambda: "".join(chance.choices(ascii_uppercase, k=6)),
        "~": lambda: chance.choice(["red", "green", "blue", "amber"]),
        "@": lambda: date(2024, 1, 1) + timedelta(chance.randrange(700)),
        ":": lambda: chance.randint(*map(int, detail.split("-"))),
    }[sign]
    return [[make()] for _ in range(count)]


def _csv(table):
    rows = [table, *zip(*table.values(), strict=True)]
    return "".join(",".join("" if cell is None else str(cell) for cell in row) + "\n" for row in rows)
