"""Running a page's examples, and bringing what the page shows up to date with what they did.

A command is expected to exit 0, unless its line ends with a comment such as `# exits 3`. A `text` block right after an
example is its output. Spacing, line breaks, ids and times may differ, and a line of `...` stands for lines left out.
"""

import contextlib
import io
import re
import shlex
import textwrap
from difflib import SequenceMatcher

from addm_pipeline.config.settings import load_settings
from addm_pipeline.rules.file import load_rules
from tests.helpers import addm, build, select, write

WIDTH = 118
EXAMPLE = re.compile(
    r"^(?P<skip><!-- not run: .*? -->\n)?```(?P<kind>\w*)\n(?P<code>(?s:.*?))^```$"
    r"(?:\n\n```text\n(?P<shown>(?s:.*?))^```$)?",
    re.MULTILINE,
)
FILE_NAME = re.compile(r"(?:#|--) (\S+\.(?:yaml|csv|jinja2|jsonl|sql))\n")
COMMAND = re.compile(r"^[^#\s](?:.*\\\n)*.*", re.MULTILINE)
EXIT_NOTE = re.compile(r" +# exits (\d)$")
CUT = re.compile(r"^\.\.\.\n", re.MULTILINE)
IDS_AND_TIMES = re.compile(r"\b[0-9a-f]{12}\b|(?<=run )[0-9a-f]{8}\b|\d{4}-\d\d-\d\d(T[\d:.]+Z| \d\d:\d\d\b)")


def is_run(example):
    return not example["skip"] and bool(example["kind"] in ("sh", "python", "sql") or FILE_NAME.match(example["code"]))


def has_examples(page):
    return any(map(is_run, EXAMPLE.finditer(page.read_text(encoding="utf-8"))))


def renewed(text, root):
    """The page's text once its examples have run, in order, in this project. A page that is right is unchanged."""
    variables = {"__name__": "__main__"}

    def renew(example):
        if not is_run(example):
            return example[0]
        kind, shown = example["kind"], example["shown"]
        code, output = _run(kind, example["code"], root, variables)
        if shown is None:
            return f"```{kind}\n{code}```"
        if not _shows(shown, output):
            shown = _excerpt(output, like=shown)
        return f"```{kind}\n{code}```\n\n```text\n{shown}```"

    return EXAMPLE.sub(renew, text)


def _run(kind, code, root, variables):
    """The code, with the exit codes that it gave, and its output."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output):
        if name := FILE_NAME.match(code):
            write(root, {name[1]: code[name.end() :]})
            load_settings(root), load_rules(root)
        elif kind == "python":
            exec(code, variables)
        elif kind == "sql":
            _print_rows(root, code)
        else:
            code = COMMAND.sub(lambda line: _run_command(root, line[0]), code)
    return code, output.getvalue()


def _print_rows(root, sql):
    rows = []
    for row in select(root, sql):
        rows.append([str(cell).lower() if isinstance(cell, bool) else str(cell) for cell in row])
    assert rows, f"No rows from:\n{sql}"
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)))


def _run_command(root, line):
    program, *arguments = shlex.split(line.replace("\\\n", " "), comments=True)
    assert program == "addm", f"Mark this block as not run: {line}"
    if arguments == ["refresh"]:  # the same stages; the tests of the pipeline cover Dagster
        generation = build(root)
        problems = [problem for asset in generation.assets for problem in generation.manifest(asset).problems]
        assert [problem.message for problem in problems if problem.is_error] == []
        return line
    finished = addm(root, *arguments)
    assert finished.code in (0, 3, 4), f"{line}\n{finished.out}{finished.err}"
    print(finished.out)
    note = EXIT_NOTE.search(line)
    if finished.code == (int(note[1]) if note else 0):
        return line
    return EXIT_NOTE.sub("", line) + (f"  # exits {finished.code}" if finished.code else "")


def _comparable(text):
    return " ".join(IDS_AND_TIMES.sub("ID", text).split())


def _shows(shown, output):
    pieces = [re.escape(_comparable(piece)) for piece in CUT.split(shown)]
    return re.fullmatch(".*".join(pieces), _comparable(output)) is not None


def _excerpt(output, like):
    """The output, cut at the lines that are nearest to where the page cut it before."""
    lines = [part for line in output.strip("\n").splitlines() for part in _wrapped(line)]
    pieces = [piece.strip("\n").splitlines() for piece in CUT.split(like)]
    kept, end = [], 0
    for index, piece in enumerate(pieces):
        if not piece and len(pieces) > 1:
            kept.append("")
            continue
        start = _nearest(piece, lines, end) if index > 0 else 0
        end = _nearest(piece[-1:], lines, start) + 1 if index < len(pieces) - 1 else len(lines)
        kept.append("".join(f"{line}\n" for line in lines[start:end]))
    return "...\n".join(kept)


def _nearest(piece, lines, start):
    """Where, from `start` on, the lines are most like this piece."""

    def likeness(index):
        window = lines[index : index + len(piece)]
        return SequenceMatcher(None, " ".join(piece).split(), " ".join(window).split(), autojunk=False).ratio()

    return max(range(start, len(lines)), key=likeness, default=start)


def _wrapped(line):
    indent = " " * len(re.match(r" *(- |\d+\. )?", line)[0])
    return textwrap.wrap(line, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False) or [""]
