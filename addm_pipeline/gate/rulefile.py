"""Adding a rule to rules.yaml as text, so that the user's comments and layout stay."""

import shutil

import yaml
from filelock import FileLock

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import parse_yaml, read_text
from addm_pipeline.config.versioned import FORMAT_VERSION
from addm_pipeline.rules.file import RULES_FILE, rule_text, rules_in
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.layout import Layout, move_into_place, temporary_beside

NEW_FILE = f"# What is known about the data. Delete a rule to undo it.\nversion: {FORMAT_VERSION}\n"


def add_rule(layout: Layout, rule: Rule) -> Rule:
    """Returns the rule as the file has it: one that is there already stays as it is."""
    path = (layout.root / RULES_FILE).resolve()
    with FileLock(layout.warehouse / "rules.lock"):
        text = read_text(path, RULES_FILE) if path.exists() else NEW_FILE
        rules = _rules_in(text)
        rivals = [other for other in rules if other.topic == rule.topic]
        if rivals and rivals[-1].id == rule.id:
            return rivals[-1]
        edited = _with_item(text.replace("\r\n", "\n"), rule_text(rule))
        if not _holds(edited, [*rules, rule]):
            raise FileError(RULES_FILE, f"Its layout leaves no safe place for a rule. Add this one: {rule_text(rule)}")
        temporary = temporary_beside(path)
        try:
            temporary.write_text(edited, encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n")
            if path.exists():
                shutil.copymode(path, temporary)
            move_into_place(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)
    return rule


def _rules_in(text: str) -> list[Rule]:
    return rules_in(parse_yaml(text, RULES_FILE))


def _holds(text: str, rules: list[Rule]) -> bool:
    try:
        return _rules_in(text) == rules
    except FileError:
        return False


def _with_item(text: str, item: str) -> str:
    text = text if text.endswith("\n") or not text else text + "\n"
    root = yaml.compose(text, yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    key, rules = next(((key, value) for key, value in pairs if key.value == "rules"), (None, None))
    if key is None or rules is None:
        return f"{text}rules:\n  - {item}\n"
    start, end = rules.start_mark.index, rules.end_mark.index
    if not isinstance(rules, yaml.SequenceNode) or not rules.value:  # nothing, `null` or `[]`
        text = text[:start].rstrip(" ") + text[end:]
        return _after_line(text, key.end_mark.index, f"{' ' * key.start_mark.column}  - {item}")
    end = _end_of(rules.value[-1])
    if rules.flow_style:
        return f"{text[:end]}, {item}{text[end:]}"
    return _after_line(text, end - 1, f"{' ' * rules.start_mark.column}- {item}")


def _end_of(node: yaml.Node) -> int:
    """Where its last value ends. A block's own end mark lies past the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False):
        return int(node.end_mark.index)
    return _end_of(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])


def _after_line(text: str, position: int, line: str) -> str:
    end = text.index("\n", position) + 1
    return f"{text[:end]}{line}\n{text[end:]}"
