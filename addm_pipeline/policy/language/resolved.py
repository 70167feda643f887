"""A policy with its parents applied and its terms looked up: the entries of `resolved_policies`, by policy id."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError, FileError, UnknownNameError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.yamlfile import Place
from addm_pipeline.policy.language.format import Nouns, Policy, Rule
from addm_pipeline.policy.language.terms import Term

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Fault:
    """Something wrong at a place in a policy, before it is traced to the file and line that it came from."""

    place: Place
    code: str
    problem: str
    severity: Severity = "warning"


class Issue(BaseModel):
    policy_id: str | None  # None for a library, a template, or a file whose id cannot be read
    severity: Severity
    code: str
    message: str  # starts with the file and the line
    path: str
    line: int | None

    @property
    def problem(self) -> str:
        return self.message.removeprefix(str(FileError(self.path, "", self.line)))

    @classmethod
    def of(
        cls, error: FileError, policy_id: str | None = None, code: str = FileError.code, severity: Severity = "error"
    ) -> "Issue":
        message = str(error)
        return cls(policy_id=policy_id, severity=severity, code=code, message=message, path=error.path, line=error.line)


class ResolvedPolicy(BaseModel):
    path: str
    topic: str
    policy: Policy
    terms: dict[str, Term]  # by lower-cased name, as filters and judgments call them
    references: list[str]  # the same terms, as library:NAME
    rules_superseded: bool = False  # the rules come from an ancestor that had no thresholds, and now there are some
    why_not_executable: str | None = None
    stale: bool = False  # a last good version, or built on one

    @property
    def id(self) -> str:
        return self.policy.policy_id

    @property
    def variant(self) -> str:
        numbered = re.search(r"(?<![A-Za-z])V\d+$", self.id)
        return numbered[0] if numbered else PurePosixPath(self.path).stem

    @property
    def executable(self) -> bool:
        return self.why_not_executable is None

    @property
    def reads_columns(self) -> bool:
        """Whether a term or a condition does."""
        tests_the_entity = any(condition.entity for _, condition in self.policy.deciding_conditions)
        return tests_the_entity or any(term.column for term in self.terms.values())

    @property
    def content_hash(self) -> str:
        """Of its rules, wording and terms, and not of its examples or its place."""
        terms = {name: term.model_dump(exclude_defaults=True) for name, term in self.terms.items()}
        return digest(self.policy.model_dump(exclude={"examples", "aliases"}, exclude_defaults=True), terms)

    @property
    def own_rules(self) -> list[Rule]:
        """The rules whose wording was written for the way that this policy decides."""
        return [] if self.rules_superseded else self.policy.decision.rules

    def require_executable(self) -> None:
        if not self.executable:
            raise AddmError(f"{self.id} gives a prompt, but no verdicts. {self.why_not_executable}")


class Topic(BaseModel):
    """What the policies of one topic want judges to say of each item."""

    name: str
    title: str
    purpose: str
    nouns: Nouns
    terms: dict[str, Term]


def topics_of(policies: Iterable[ResolvedPolicy]) -> list[Topic]:
    """A topic takes its wording from its first policy, and its terms from all of them."""
    topics: dict[str, Topic] = {}
    for resolved in policies:
        overview, nouns = resolved.policy.overview, resolved.policy.nouns
        first = Topic(name=resolved.topic, title=overview.title, purpose=overview.purpose, nouns=nouns, terms={})
        terms = topics.setdefault(resolved.topic, first).terms
        for name, term in resolved.terms.items():
            if term.column:
                continue
            known = terms.setdefault(name, term)
            if added := [value for value in term.values if not known.value(value.id)]:
                terms[name] = known.model_copy(update={"values": known.values + added})
    return list(topics.values())


def find_policy(policies: Mapping[str, ResolvedPolicy], name: str) -> ResolvedPolicy:
    """The policy with this id or alias."""
    by_alias = {alias: resolved for resolved in policies.values() for alias in resolved.policy.aliases}
    if found := policies.get(name) or by_alias.get(name):
        return found
    raise UnknownNameError("policy", name, policies)


def select_policies(policies: Mapping[str, ResolvedPolicy], name: str | None) -> list[ResolvedPolicy]:
    """The policy with this id or alias, or else those of the topic; all, without a name."""
    if name is None:
        return list(policies.values())
    try:
        return [find_policy(policies, name)]
    except UnknownNameError:
        topic = PurePosixPath(name).name.lower()  # G1/allergy is the folder of the topic allergy
        if found := [resolved for resolved in policies.values() if resolved.topic.lower() in (name.lower(), topic)]:
            return found
        topics = {resolved.topic for resolved in policies.values()}
        raise UnknownNameError("policy or topic", name, [*policies, *topics]) from None
