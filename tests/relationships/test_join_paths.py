from addm_pipeline.catalog.relationships import (
    MAX_LISTED_PATHS,
    MAX_PATHS,
    MAX_STEPS,
    Relationship,
    TableKeys,
    describe_path,
    join_paths,
    nearest_rivals,
)


def graph(*links):
    """Each link is 'table.columns>table.columns'."""
    tables = {}
    for link in links:
        (start, columns), (end, targets) = (side.split(".") for side in link.split(">"))
        reference = Relationship(
            from_table=start,
            from_columns=columns.split(","),
            to_table=end,
            to_columns=targets.split(","),
            cardinality="many_to_one",
            orphan_rows=0,
            orphan_rate=0,
            confidence=1,
            basis="declared",
        )
        tables.setdefault(start, TableKeys(name=start, source_version="")).references.append(reference)
    return tables


def rivals(tables, start):
    return {end: list(map(describe_path, paths)) for end, paths in nearest_rivals(tables, start).items()}


def test_rivals_are_listed_shortest_first():
    tables = graph("sale.buyer>buyer.id", "buyer.town>town.id", "sale.town>town.id")
    assert rivals(tables, "sale") == {"town": ["sale.town → town", "sale.buyer → buyer.town → town"]}
    assert rivals(tables, "buyer") == {}


def test_two_roles_are_rivals():
    assert len(rivals(graph("trip.origin>port.id", "trip.goal>port.id"), "trip")["port"]) == 2


def test_self_references_and_cycles_make_no_rivals():
    assert rivals(graph("staff.boss>staff.id", "staff.team>team.id", "team.head>staff.id"), "staff") == {}


def test_a_chain_that_must_reach_the_same_row_is_no_rival():
    tables = graph("line.p,s>stock.part,shop", "stock.part>part.id", "line.p>part.id", "part.maker>maker.id")
    assert rivals(tables, "line") == {}


def test_a_choice_is_listed_once_and_not_for_every_table_before_or_beyond_it():
    tables = graph("seat.trip>trip.id", "trip.origin>port.id", "trip.goal>port.id", "port.land>land.id")
    assert (list(rivals(tables, "trip")), rivals(tables, "seat")) == (["port"], {})


def test_a_dense_graph_is_bounded():
    tables = graph(*(f"t{a}.to{b}>t{b}.id" for a in range(25) for b in range(25)))
    paths = join_paths(tables, "t0")
    assert {len(found) for found in paths.values()} == {MAX_PATHS}
    assert sum(map(len, nearest_rivals(tables, "t0").values())) == MAX_LISTED_PATHS
    chain = graph(*(f"t{at}.next>t{at + 1}.id" for at in range(9)))
    assert len(join_paths(chain, "t0")) == MAX_STEPS
