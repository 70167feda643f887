"""What the report's tests share."""

from tests.helpers import addm, build

MARKUP = "<img src=x onerror=alert(1)>"
BREAKOUT = "\"'></script></style></title><script>alert(2)</script>"
HOSTILE_NAMES = [MARKUP, BREAKOUT, "{{ 7 * 7 }}", "`</code><b>`"]


def refresh(root):
    """Build the assets that the report reads."""
    build(root, "readiness", "verdicts", "assumption_log")
    return root


def report_of(root):
    assert addm(root, "report").code == 0
    return root / "report.html"
