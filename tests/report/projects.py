"""What the report's tests share."""

from tests.helpers import addm

MARKUP = "<img src=x onerror=alert(1)>"
BREAKOUT = "\"'></script></style></title><script>alert(2)</script>"
HOSTILE_NAMES = [MARKUP, BREAKOUT, "{{ 7 * 7 }}", "`</code><b>`"]


def report_of(root):
    assert addm(root, "report").code == 0
    return root / "report.html"
