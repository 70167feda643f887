"""The templates of a prompt's sections, and a project's own in their place.

Jinja's sandbox keeps a template from Python's internals, but not from using all the memory or never ending. So a
template may use only the constructs listed here, none of which can grow a value, and its loops share a budget.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from addm_pipeline.common.errors import FileError, unknown_name
from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import read_text
from addm_pipeline.policy.language.files import TEMPLATES, files_in

SECTIONS = ("overview", "definitions", "scoring", "verdict_rules")
BUILT_IN_TEMPLATES = Path(__file__).parent / "templates"
MAX_CHARACTERS = 2_000_000
MAX_LOOP_STEPS = 100_000
FILTERS = ("capitalize", "default", "first", "join", "last", "length", "lower", "title", "trim", "upper")
TESTS = ("defined", "none", "even", "odd")
CONSTRUCTS = (
    *(nodes.Output, nodes.TemplateData, nodes.Const, nodes.Name, nodes.Getattr, nodes.Getitem, nodes.Slice),
    *(nodes.If, nodes.For, nodes.Assign, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.Filter, nodes.Test),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Neg, nodes.Keyword),
)
STEPS = "loop steps"  # no template can spell this name


def template_files(root: Path) -> dict[str, Path]:
    return files_in(root, TEMPLATES, (".jinja2",))


class Templates:
    """Raises FileError for a template that is faulty, on loading it or on rendering it."""

    def __init__(self, own_files: Mapping[str, Path]) -> None:
        sources = {path.stem: (path.name, read_text(path, path.name)) for path in BUILT_IN_TEMPLATES.glob("*.jinja2")}
        for name, path in own_files.items():
            source = read_text(path, name)
            if path.stem not in SECTIONS:
                raise FileError(name, unknown_name("template", path.stem, SECTIONS))
            sources[path.stem] = name, source
        self._templates = {key: (name, _compile(source, name)) for key, (name, source) in sources.items()}

    def render(self, section: str, variables: Mapping[str, object]) -> str:
        name, template = self._templates[section]
        pieces, size = [], 0
        try:
            for piece in template.generate({**variables, STEPS: count()}):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_CHARACTERS:
                    raise TemplateError(f"it writes more than the limit of {MAX_CHARACTERS:,} characters")
        except (TemplateError, TypeError, ValueError, LookupError, AttributeError) as error:
            raise FileError(name, f"The template failed: {error}.") from None
        return "".join(pieces)


@pass_context
def _budgeted(context: Context, values: Iterable[object]) -> Iterator[object]:
    for value in values:
        if next(context[STEPS]) >= MAX_LOOP_STEPS:
            raise TemplateError(f"its loops take more than the limit of {MAX_LOOP_STEPS:,} steps")
        yield value


def _join(values: object, separator: object = "") -> str:
    if not isinstance(values, list):
        raise TemplateError("join takes a list")
    if len(values) * len(str(separator)) > MAX_CHARACTERS:
        raise TemplateError(f"join gives more than the limit of {MAX_CHARACTERS:,} characters")
    return str(separator).join(map(str, values))


@lru_cache(maxsize=32)
def _compile(source: str, name: str) -> Template:
    environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.globals.clear()
    environment.filters.update(join=_join, budgeted=_budgeted)
    try:
        tree = environment.parse(source)
        for node in tree.find_all(nodes.Node):
            if problem := _objection(node):
                raise FileError(name, problem, node.lineno)
        for loop in list(tree.find_all(nodes.For)):
            loop.iter = nodes.Filter(loop.iter, "budgeted", [], [], None, None, lineno=loop.lineno)
        return environment.from_string(tree.set_environment(environment))  # type: ignore[arg-type]
    except TemplateSyntaxError as error:
        raise FileError(name, f"Not a valid template: {error.message}", error.lineno) from None
    except (RecursionError, SyntaxError, MemoryError, ValueError):
        raise FileError(name, "The template is nested too deeply, or has too long a number. Simplify it.") from None


def _objection(node: nodes.Node) -> str | None:
    if not isinstance(node, CONSTRUCTS):
        allowed = f"variables, if, for, set and the filters {listed(FILTERS)}"
        return f"A template cannot use this ({type(node).__name__}). It may use {allowed}."
    if isinstance(node, nodes.Filter) and node.name not in FILTERS:
        return unknown_name("filter", node.name, FILTERS)
    if isinstance(node, nodes.Test) and node.name not in TESTS:
        return unknown_name("test", node.name, TESTS)
    return None
