"""An application's tables, as Parquet: named things with a life cycle, a role key, cents, and dates kept as text."""

import duckdb
import pytest

from addm_pipeline import Project
from tests.helpers import build

TABLES = {
    "users": """SELECT i AS id, 'User ' || i AS full_name, CASE WHEN i % 9 = 0 THEN DATE '2024-03-01' END AS deleted_at,
        ['CHEV', 'FORD', 'TOYT'][1 + i % 3] AS car FROM range(1, 91) AS t(i)""",
    "courses": """SELECT i AS id, 'Course ' || i AS title, 1 + i % 4 AS instructor_id,
        DATE '2023-01-13' + i::INT AS created_at, CASE WHEN i > 2 THEN 2900 + 150 * i ELSE 0 END AS price_cents,
        CASE WHEN i % 5 = 0 THEN 'archived' ELSE 'live' END AS status FROM range(1, 17) AS t(i)""",
    "enrollments": """SELECT i AS id, 1 + i * 7 % 90 AS user_id, 1 + i * 5 % 16 AS course_id, 1000 + i AS paid_cents,
        strftime(DATE '2023-06-13' + i::INT, '%m/%d/%Y') AS started FROM range(1, 401) AS t(i)""",
}
JOINED = "FROM enrollments e JOIN users u ON u.id = e.user_id JOIN courses c ON c.id = e.course_id"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("academy")
    (root / "data").mkdir()
    for name, sql in TABLES.items():
        duckdb.sql(sql).write_parquet(str(root / "data" / f"{name}.parquet"))
    (root / "rules.yaml").write_text("rules: [{column: courses.instructor_id, references: users.id}]")
    build(root, "column_entropy")
    with Project(root) as project:
        yield project


@pytest.mark.parametrize(
    ("sql", "question"),
    [
        (f"SELECT u.full_name, count(*) {JOINED} GROUP BY u.id, 1", "How many enrollments has each person?"),
        (f"SELECT sum(c.price_cents - e.paid_cents) {JOINED} WHERE c.status = 'live'", None),
        ("SELECT title FROM courses WHERE price_cents < 3500", "Which courses cost under 35 dollars?"),
    ],
)
def test_right_queries_get_no_doubt(project, sql, question):
    assert {finding.kind for finding in project.query(sql, question=question).findings} <= {"unit_unknown"}


@pytest.mark.parametrize(
    ("sql", "question", "rows"),
    [
        ("SELECT count(*) FROM courses WHERE price_cents > 50", "How many cost more than 50 dollars?", [[2]]),
        ("SELECT count(*) FROM courses WHERE price_cents > 50", "How many are over $50?", [[2]]),
        ("SELECT round(avg(paid_cents), 1) FROM enrollments", "The mean payment in dollars", [[12.0]]),
        ("SELECT count(*) FROM courses WHERE title LIKE 'Course 1'", "How many titles contain Course 1?", [[8]]),
        ("SELECT count(*) FROM courses WHERE title LIKE 'Course'", "How many titles contain Course?", [[16]]),
        ("SELECT count(*) FROM users", "How many non-deleted users are there?", [[80]]),
        ("SELECT count(*) FROM users WHERE car = 'CHEVROLET'", None, [[30]]),
        ("SELECT min(started) FROM enrollments", None, [["06/14/2023"]]),
        ("SELECT count(user_id) FROM enrollments", "How many students have enrolled?", [[90]]),
    ],
)
def test_wrong_queries_are_fixed(project, sql, question, rows):
    assert project.query(sql, question=question, fix=True).rows == rows


def test_a_role_in_the_question_brings_its_path_back(project):
    sql = "SELECT u.full_name, count(*) FROM enrollments e JOIN users u ON u.id = e.user_id GROUP BY u.id, 1"
    answer = project.query(sql, question="How many enrollments has each instructor?")

    assert "join_path" in [finding.kind for finding in answer.findings]


def test_an_empty_result_quotes_a_subquery_as_it_was_written(project):
    [finding] = project.query("SELECT title FROM courses WHERE id > (SELECT max(course_id) FROM enrollments)").findings

    assert finding.message.startswith("id > (SELECT max(course_id) FROM enrollments) leaves no rows.")
