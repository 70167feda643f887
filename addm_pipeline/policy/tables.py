"""The meta tables of the policy assets."""

from addm_pipeline.policy.language.fields import NUMBER_PLACES
from addm_pipeline.store.manifest import MetaTable

NUMBER_TYPE = f"DECIMAL(38, {NUMBER_PLACES})"
POLICY_ID = ("VARCHAR", "The policy's id.")
ITEM_ID = ("VARCHAR", "The id of the review or other item, as text.")
TOPIC = ("VARCHAR", "The topic whose policies use the judgment.")
TERM = ("VARCHAR", "The term's name, lower-cased.")
JUDGE = ("VARCHAR", "The person or model that voted.")
QUOTE = ("VARCHAR", "The passage that the judge relied on.")

TERMS = MetaTable(
    "terms",
    "One row per value of each term in the term libraries.",
    library=("VARCHAR", "The library's name: its file's stem, without a leading underscore."),
    term=("VARCHAR", "The term's name in the library."),
    value_id=("VARCHAR", "What filters and judgments call the value; NULL for a number or a text."),
    label=("VARCHAR", "What prompts call the value."),
    description=("VARCHAR", "When the value applies."),
    stale=("BOOLEAN", "Whether the file is broken, and this is its last good version."),
    type=("VARCHAR", "enum, boolean, number or text."),
    source_column=("VARCHAR", "The column of the items that it is read from; NULL for a judged term."),
)
POLICIES = MetaTable(
    "policies",
    "One row per policy, with its parents applied.",
    policy_id=POLICY_ID,
    topic=("VARCHAR", "The topic whose judgments it reads."),
    variant=("VARCHAR", "V0, V1 and so on where the id ends that way; otherwise the file's stem."),
    extends=("VARCHAR", "The id of its parent."),
    executable=("BOOLEAN", "Whether it gives verdicts as well as a prompt."),
    resolved=("JSON", "The whole policy, after inheritance."),
    path=("VARCHAR", "Its file."),
    stale=("BOOLEAN", "Whether a file that it needs is broken, and this is its last good version."),
    message=("VARCHAR", "Why it is not executable."),
)
POLICY_ISSUES = MetaTable(
    "policy_issues",
    "One row per fault that `addm policy lint` finds in the policies.",
    policy_id=("VARCHAR", "The policy; NULL for a library, or for a file whose id cannot be read."),
    severity=("VARCHAR", "error or warning."),
    code=("VARCHAR", "The kind of fault, such as dead_condition or unreachable_verdict."),
    message=("VARCHAR", "The file, the line, the fault and its fix."),
    path=("VARCHAR", "The file that the faulty part is written in."),
    line=("INTEGER", "Its line."),
)
PROMPTS = MetaTable(
    "prompts",
    "One row per policy, with its rules in natural language.",
    policy_id=POLICY_ID,
    prompt=("VARCHAR", "The prompt, in Markdown."),
    content_hash=("VARCHAR", "A hash of the prompt."),
    stale=("BOOLEAN", "Whether a file that it needs is broken, and this is its last good version."),
)
JUDGMENTS = MetaTable(
    "judgments",
    "One row per item and term, after the vote.",
    item_id=ITEM_ID,
    topic=TOPIC,
    term=TERM,
    value=("VARCHAR", "The value with the most weight, or an override's; NULL when the vote was tied."),
    agreement=("DOUBLE", "The leading value's share of the weight, from 0 to 1."),
    runners_up=("VARCHAR[]", "The values in second place, or those that tied for first; NULL when all judges agreed."),
    overridden=("BOOLEAN", "Whether a person set the value. It then has no agreement and no runners-up."),
)
VOTES = MetaTable(
    "votes",
    "One row per accepted vote of a judge on an item and a term.",
    item_id=ITEM_ID,
    topic=TOPIC,
    term=TERM,
    value=("VARCHAR", "The value that the judge chose."),
    judge=JUDGE,
    quote=QUOTE,
    weight=("DECIMAL(18, 6)", "What the vote counts for."),
)
QUARANTINED_VOTES = MetaTable(
    "quarantined_votes",
    "One row per vote that was set aside, as it was given.",
    item_id=ITEM_ID,
    topic=TOPIC,
    term=TERM,
    value=("VARCHAR", "The value that the judge gave."),
    judge=JUDGE,
    quote=QUOTE,
    reason=("VARCHAR", "Why it does not count."),
)
VERDICTS = MetaTable(
    "verdicts",
    "One row per entity and executable policy that reads only columns, or whose topic has any judgment.",
    policy_id=POLICY_ID,
    entity_id=("VARCHAR", "The entity's id, as text."),
    verdict=("VARCHAR", "The verdict. Read it with its status."),
    score=(NUMBER_TYPE, "The exact total score; NULL for a policy without scoring."),
    as_of=(
        "DATE",
        "The date on which ages are measured: evidence.as_of, or else the date of the newest item up to today.",
    ),
    status=("VARCHAR", "complete; partial (some items lack a value or a needed date); or no_evidence."),
    items_total=("BIGINT", "How many items the entity has, up to as_of."),
    items_judged=("BIGINT", "How many of them have a value for every term that the policy's rules use."),
    fragile=("BOOLEAN", "Whether a runner-up value of one disputed judgment would change the verdict."),
    trace=("JSON", "The rule that fired, the items that counted with their points and weights, and any flip."),
    stale=("BOOLEAN", "Whether the policy or an evidence table is a last good version."),
)
OVERRIDES = MetaTable(
    "overrides",
    "One row per decision of a person on an item and a term, and per withdrawal of one.",
    topic=TOPIC,
    item_id=ITEM_ID,
    term=TERM,
    value=("VARCHAR", "The value that was decided; NULL for a withdrawal."),
    decided_by=("VARCHAR", "Who decided."),
    decided_at=("TIMESTAMPTZ", "When."),
    reason=("VARCHAR", "Why."),
    status=("VARCHAR", "active, replaced or withdrawn; withdrawal for the row that withdraws one."),
)
VERDICT_HISTORY = MetaTable(
    "verdict_history",
    "One row per verdict that was given for the first time, changed, or ended.",
    policy_id=POLICY_ID,
    revision=("INTEGER", "Counts the refreshes that changed any verdict under the policy; 1 holds the first ones."),
    recorded_at=("TIMESTAMPTZ", "When that refresh ran."),
    policy_hash=("VARCHAR", "A hash of the policy's rules, wording and terms at the time."),
    as_of=("DATE", "The date on which ages were measured."),
    entity_id=("VARCHAR", "The entity's id, as text."),
    before=("VARCHAR", "The verdict until then; NULL if it had none."),
    after=("VARCHAR", "The verdict from then on; NULL if the entity is gone from the evidence."),
    cause=("VARCHAR", "evidence, ageing, rule_edit, override or upgrade; NULL in revision 1."),
    score=(NUMBER_TYPE, "The total score at the time."),
    status=("VARCHAR", "The status at the time, as in meta.verdicts."),
    items_total=("BIGINT", "How many items the entity had."),
    items_judged=("BIGINT", "How many of them had every value."),
    trace=("JSON", "The rule that fired, and any flip, as in meta.verdicts, without its list of items."),
    grounds=("JSON", "The figures and the items that weighed most. `addm policy explain --at` puts them in words."),
)
