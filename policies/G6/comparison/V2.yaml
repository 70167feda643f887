# Scoring: points alone decide, on a scale that is the same in both directions.
policy_id: G6_comparison_V2
extends: G6_comparison_V1
aliases: [G6g]

normative:
  scoring:
    description: Each comparison is a win or a loss, and counts for more when it is specific or was acted on.
    filter: {account_type: firsthand, standing: [best, better, level, worse, worst]}
    severity_points:
      - {label: Beats a particular rival, points: 3, filter: {standing: [better, best], rival: identified}}
      - {label: Best of its kind, points: 2, filter: {standing: best}}
      - {label: Better than most, points: 1, filter: {standing: better}}
      - {label: Level, points: 0, filter: {standing: level}}
      - {label: Loses to a particular rival, points: -3, filter: {standing: [worse, worst], rival: identified}}
      - {label: Worst of its kind, points: -2, filter: {standing: worst}}
      - {label: Worse than most, points: -1, filter: {standing: worse}}
    modifiers:
      - {label: Customer won, points: 3, filter: {switching: won_over}}
      - {label: Customer lost, points: -3, filter: {switching: lost_to_rival}}
    thresholds:
      - {verdict: Stronger, min_score: 6}
      - {verdict: Weaker, max_score: -6}

examples:
  - name: A customer moves to a particular rival
    items:
      - values: {account_type: firsthand, standing: worse, rival: identified, switching: lost_to_rival}
    verdict: Weaker
    score: -6
  - name: Sweeping praise against a specific loss
    items:
      - {values: {account_type: firsthand, standing: best, rival: general}, count: 3}
      - values: {account_type: firsthand, standing: worse, rival: identified}
    verdict: Comparable
    score: 3
  - name: Wins head to head
    items:
      - {values: {account_type: firsthand, standing: better, rival: identified}, count: 2}
    verdict: Stronger
    score: 6
