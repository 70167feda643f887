from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from addm_pipeline.report.graph import NODE_HEIGHT, NODE_WIDTH, draw

TABLES = st.sampled_from("abcdefghijklmn")
PAIRS = st.lists(st.tuples(TABLES, TABLES), unique=True, max_size=30)


@given(PAIRS)
def test_every_table_has_a_place_of_its_own_inside_the_drawing(pairs):
    drawing = draw(pairs)
    assert (set(drawing.nodes), set(drawing.edges)) == ({table for pair in pairs for table in pair}, set(pairs))
    for x, y in drawing.nodes.values():
        assert 0 <= x <= drawing.width - NODE_WIDTH
        assert NODE_HEIGHT / 2 <= y <= drawing.height - NODE_HEIGHT / 2
    for (x, y), (other_x, other_y) in combinations(drawing.nodes.values(), 2):
        assert abs(x - other_x) > NODE_WIDTH or abs(y - other_y) > NODE_HEIGHT


@given(PAIRS)
def test_without_cycles_every_arrow_runs_rightwards(pairs):
    pairs = [(child, parent) for child, parent in pairs if child < parent]
    nodes = draw(pairs).nodes
    assert all(nodes[child][0] < nodes[parent][0] for child, parent in pairs)
