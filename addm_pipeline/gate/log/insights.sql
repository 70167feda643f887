-- A pattern is something that happened twice; a rule is suggested after three confirmations and 80% agreement.
WITH made AS (
    SELECT own.*, executed_at, own.basis = 'user_specified' AND NOT EXISTS (
        -- A later choice in the same exchange logs the earlier ones again.
        FROM assumptions AS earlier
        WHERE earlier.execution_id = parent_id AND earlier.subject = own.subject AND earlier.basis = own.basis
    ) AS is_new_choice
    FROM assumptions AS own JOIN executions USING (execution_id)
),
-- Each user's last word on each assumption.
verdicts AS (
    SELECT assumption_id, arg_max(feedback_type, "timestamp") AS verdict, arg_max(correction, "timestamp") AS correction
    FROM (SELECT unnest(assumption_ids) AS assumption_id, * FROM feedback WHERE feedback_type <> 'clarify')
    GROUP BY assumption_id, user_id
),
judged AS (FROM made JOIN verdicts USING (assumption_id)),
-- A topic is closed while its rule is in rules.yaml.
closed AS (
    SELECT DISTINCT kind, target FROM made LEFT JOIN feedback ON promote_assumption = assumption_id
    WHERE coalesce(feedback.rule_id, made.rule_id) IN (FROM rules)
),
chosen AS (
    SELECT kind, target, count(*) AS times, sum(count(*)) OVER (PARTITION BY kind, target) AS choices,
        arg_max({'id': assumption_id, 'text': assumption, 'can_promote': can_promote}, executed_at) AS latest
    FROM made WHERE is_new_choice GROUP BY kind, target, subject
    QUALIFY row_number() OVER (PARTITION BY kind, target ORDER BY times DESC, max(executed_at) DESC) = 1
),
asked AS (
    SELECT dimension, kind, target, count(*) AS occurrences FROM findings
    WHERE action = 'clarify' OR (kind, target, execution_id) IN (
        SELECT kind, target, execution_id FROM made
        WHERE assumption_id IN (SELECT unnest(assumption_ids) FROM feedback WHERE feedback_type = 'clarify'))
    GROUP BY ALL HAVING occurrences >= 2
),
-- A choice confirms a reading as an accept does.
confirmed AS (
    SELECT dimension, kind, target, arg_max(assumption_id, executed_at) AS latest_id,
        arg_max(assumption, executed_at) AS latest_text,
        count(*) FILTER (coalesce(verdict, 'accept') = 'accept') AS occurrences, occurrences / count(*) AS rate
    FROM made LEFT JOIN verdicts USING (assumption_id)
    WHERE can_promote AND (verdict IS NOT NULL OR is_new_choice)
    GROUP BY dimension, kind, target, subject
)

SELECT 'success_rate' AS insight, dimension, count(*) AS occurrences, avg((verdict = 'accept')::INT) AS rate,
    format('{} of {} judged assumptions were accepted.', count(*) FILTER (verdict = 'accept'), count(*)) AS suggestion
FROM judged WHERE basis <> 'user_specified' GROUP BY dimension

UNION ALL BY NAME
SELECT 'common_clarification' AS insight, dimension, kind, target, occurrences, times / choices AS rate,
    latest.id AS assumption_id,
    CASE WHEN latest IS NULL THEN 'Nobody has chosen yet. Settle it once with a rule.'
        ELSE 'Suggested default: ' || latest.text || if(latest.can_promote, ' (addm promote ' || latest.id || ')', '')
    END AS suggestion
FROM asked LEFT JOIN chosen USING (kind, target) ANTI JOIN closed USING (kind, target)

UNION ALL BY NAME
SELECT 'recurring_correction' AS insight, dimension, kind, target,
    count(*) FILTER (verdict <> 'accept') AS occurrences, avg((verdict = 'accept')::INT) AS rate,
    arg_max(assumption_id, executed_at) AS assumption_id,
    'Fix the data at its source.' || coalesce(' Last correction: ' || arg_max(correction, executed_at), '') AS suggestion
FROM judged GROUP BY dimension, kind, target HAVING occurrences >= 2

UNION ALL BY NAME
SELECT 'ready_to_promote' AS insight, dimension, kind, target, occurrences, rate, latest_id AS assumption_id,
    latest_text || ' (addm promote ' || latest_id || ')' AS suggestion
FROM confirmed ANTI JOIN closed USING (kind, target) WHERE occurrences >= 3 AND rate >= 0.8

ORDER BY insight, occurrences DESC, dimension, kind, target, assumption_id
