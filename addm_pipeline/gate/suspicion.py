"""What a check is made of: the kind of finding that it declares, and the suspicions that it raises and confirms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from sqlglot import exp

from addm_pipeline.common.entropy import HIGH, Dimension
from addm_pipeline.gate.findings import Alternative, Finding, Nature
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import disclosed, error_score
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.positions import line_of
from addm_pipeline.sql.query import Feature, Query


@dataclass(frozen=True)
class Kind:
    """A kind of finding. The docs are generated from its three texts and from its module's docstring."""

    name: str
    dimension: Dimension | None
    nature: Nature
    finds: str
    offers: str = ""  # the alternatives
    spares: str = ""  # the lookalikes that are left alone
    needs: tuple[Feature, ...] = ()  # the check applies to a query that has all of these
    is_last_resort: bool = False  # it runs only if no error has been found, since that would explain it

    def finding(self, target: str, message: str, entropy: float, **fields: Any) -> Finding:
        declared = {"kind": self.name, "dimension": self.dimension, "nature": self.nature}
        return Finding(target=target, message=message, entropy=entropy, **(declared | fields))


class Check(Protocol):
    """A module of `checks/`."""

    KIND: Kind

    def suspect(self, query: Query) -> Iterable["Suspicion"]:
        """What could be wrong, from the analysed query and the catalog alone."""


@dataclass(kw_only=True)
class Suspicion:
    """A fault that a query may have. A check that must do more than run `rewrites` overrides `confirm`."""

    kind: Kind
    target: str
    problem: str  # a sentence on what is wrong, if the suspicion holds
    assumption: str = ""  # the reading that the query takes as written
    question: str = ""
    fix: str = ""  # advice for the author
    rewrites: list[Rewrite] = field(default_factory=list)  # the likeliest first
    rule: Rule | None = None  # makes the reading as written permanent
    at: exp.Expr | None = None  # the place in the SQL; by default, the target's first use
    only_disclose: bool = False  # the author may have meant it, so it is no error and has no repair
    is_routine: bool = False  # nothing points to the fault yet, so a probe that does not finish stops nothing
    combines: dict[Dimension, float] = field(default_factory=dict)

    def confirm(self, probes: Probes) -> Finding | None:
        """Run the other readings, and speak only if the answer moves."""
        return self.if_moved(probes, map(probes.alternative, self.rewrites))

    def if_moved(self, probes: Probes, alternatives: Iterable[Alternative]) -> Finding | None:
        """A finding, sized by the first alternative that changes the answer."""
        moved = [alternative for alternative in alternatives if alternative.relative_change]
        if not moved:
            return None
        first, change = moved[0], moved[0].relative_change or 0
        if self.is_disclosure(probes.query):
            entropy = disclosed(self.kind.dimension, change)
            moved = [alternative.model_copy(update={"is_repair": False}) for alternative in moved]
        else:
            entropy = error_score(change, probes.material_change)
        return self.finding(entropy, f"{self.problem} {first.label}: {first.effect}.", moved)

    def if_material(self, probes: Probes) -> Finding | None:
        """For a convention that is worth a word only where its first rewrite moves the answer materially."""
        first = probes.alternative(self.rewrites[0])
        is_material = (first.relative_change or 0) >= probes.material_change
        return self.if_moved(probes, map(probes.alternative, self.rewrites)) if is_material else None

    def unconfirmed(self, query: Query) -> Finding | None:
        """When the probes did not finish. An error that could not be ruled out is still asked about."""
        if self.is_routine or self.is_disclosure(query):
            return None
        return self.finding(HIGH, f"This could not be ruled out: {self.problem}")

    def finding(self, entropy: float, message: str = "", alternatives: Iterable[Alternative] = ()) -> Finding:
        return self.kind.finding(
            self.target,
            message or self.problem,
            entropy,
            alternatives=list(alternatives),
            assumption=self.assumption,
            question=self.question,
            fix=self.fix,
            rule=self.rule,
            line=line_of(self.at) if self.at else None,
            combines=self.combines,
        )

    def is_disclosure(self, query: Query) -> bool:
        return self.only_disclose or self.kind.nature == "convention" or query.is_preview
