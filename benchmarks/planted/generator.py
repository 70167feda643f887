"""Each case is a correct query, and the same with one mistake, in a schema and a shape that a seed picks."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import sqlglot
import yaml
from sqlglot import exp

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    family: str
    right: str
    wrong: str | None = None
    question: str | None = None


@dataclass(frozen=True)
class Schema:
    """The same tables under other words, and in another style of names."""

    words: dict[str, str]
    is_camel_case: bool = False

    def prose(self, text: str) -> str:
        return re.sub(r"patron|booking|show|town", lambda match: self.words.get(match[0], match[0]), text)

    def sql(self, sql: str) -> str:
        """Text in quotes stays as it is."""
        return re.sub(r"'[^']*'|\b[a-z]+(?:_[a-z]+)*\b(?!\()", self._name, sql)

    def _name(self, match: re.Match[str]) -> str:
        if match[0].startswith("'"):
            return match[0]
        name = self.prose(match[0])
        return name.title().replace("_", "") if self.is_camel_case else name

    @property
    def script(self) -> str:
        return self.sql(re.sub(r"--.*", "", (FOLDER / "tables.sql").read_text(encoding="utf-8")))


SCHEMAS = {
    "box office": Schema({}),
    "tool hire": Schema({"patron": "client", "booking": "rental", "show": "tool", "town": "depot"}, is_camel_case=True),
    "evening school": Schema({"patron": "learner", "booking": "order", "show": "course", "town": "district"}),
}


def with_aliases(tree: exp.Expr) -> exp.Expr:
    """FROM bookings AS t1."""
    names = dict.fromkeys(table.name for table in tree.find_all(exp.Table) if not table.alias)
    aliases = {name: f"t{number}" for number, name in enumerate(names, 1)}
    for column in tree.find_all(exp.Column):
        if column.table in aliases:
            column.set("table", exp.to_identifier(aliases[column.table]))
    for table in tree.find_all(exp.Table):
        if not table.alias:
            table.set("alias", exp.TableAlias(this=exp.to_identifier(aliases[table.name])))
    return tree


def with_comma_joins(tree: exp.Expr) -> exp.Expr:
    for select in tree.find_all(exp.Select):
        joins = select.args.get("joins") or []
        if not any(join.side for join in joins):
            for join in joins:
                if condition := join.args.get("on"):
                    select.where(condition.pop(), copy=False)
    return tree


def with_ctes(tree: exp.Expr) -> exp.Expr:
    """Each table is read through a CTE."""
    names = []
    for table in tree.find_all(exp.Table):
        names.append(table.name)
        table.set("alias", exp.TableAlias(this=exp.to_identifier(table.alias_or_name)))
        table.set("this", exp.to_identifier(f"all_{table.name}"))
    assert isinstance(tree, exp.Query)
    for name in dict.fromkeys(names):
        tree = tree.with_(f"all_{name}", as_=exp.select("*").from_(name))
    return tree


def with_subqueries(tree: exp.Expr) -> exp.Expr:
    for table in list(tree.find_all(exp.Table)):
        table.replace(exp.select("*").from_(table.name).subquery(table.alias_or_name))
    return tree


def wrapped(tree: exp.Expr) -> exp.Expr:
    return exp.select("*").from_("result").with_("result", as_=tree)


Reshape = Callable[[exp.Expr], exp.Expr]
# A shape takes one step from each of these, or none.
STEPS: tuple[tuple[Reshape, ...], ...] = (
    (with_comma_joins,),
    (with_aliases,),
    (with_ctes, with_subqueries),
    (wrapped,),
)


def cases(schema: Schema, seed: int, shapes: int) -> Iterator[Case]:
    """Each mistake in this many shapes."""
    chance = random.Random(seed)
    for family, entries in yaml.safe_load((FOLDER / "mistakes.yaml").read_text(encoding="utf-8")).items():
        for entry in entries:
            right, question = entry["sql"], entry.get("question")
            for piece, slip in entry["plants"] * shapes:
                assert piece in right, piece
                steps = [chance.choice(options) for options in STEPS if chance.random() < 0.5]
                written = [_reshaped(schema.sql(sql), steps) for sql in (right, right.replace(piece, slip, 1))]
                yield Case(family, written[0], written[1], question and schema.prose(question))


def _reshaped(sql: str, steps: list[Reshape]) -> str:
    tree = sqlglot.parse_one(sql, read="duckdb")
    for step in steps:
        tree = step(tree)
    return tree.sql("duckdb")
