# Scoring: points alone decide, and a failure costs more than a success earns.
policy_id: G2_business_V2
extends: G2_business_V1
aliases: [G2g]

normative:
  scoring:
    description: Each working meal is scored by how the work went, and meals with clients count for most.
    filter: {account_type: firsthand, meeting_outcome: [impressed, workable, hampered, derailed]}
    severity_points:
      - {label: Client impressed, points: 5, filter: {meeting_outcome: impressed, meeting_kind: client}}
      - label: Good meeting
        points: 2
        filter: {meeting_outcome: [impressed, workable], meeting_kind: [client, colleagues]}
      - {label: Good place to work alone, points: 1, filter: {meeting_outcome: [impressed, workable]}}
      - {label: Work hampered, points: -3, filter: {meeting_outcome: hampered}}
      - {label: Client meeting derailed, points: -10, filter: {meeting_outcome: derailed, meeting_kind: client}}
      - {label: Other work derailed, points: -6, filter: {meeting_outcome: derailed}}
    modifiers:
      - {label: Room to talk in confidence, points: 2, filter: {discretion: confidential}}
      - {label: Overheard, points: -2, filter: {discretion: overheard}}
      - {label: On schedule, points: 1, filter: {timekeeping: on_schedule}}
      - {label: Made someone late, points: -3, filter: {timekeeping: overran}}
      - label: Loud by design
        description: such places are built for noise
        points: -2
        entity: {categories: [Sports Bar, Karaoke, Nightclub]}
    thresholds:
      - {verdict: Recommended, min_score: 7}
      - {verdict: Not Recommended, max_score: -5}

examples:
  - name: A hard meeting in a sports bar
    entity: {categories: Sports Bar}
    items:
      - values: {account_type: firsthand, meeting_outcome: hampered, meeting_kind: colleagues}
    verdict: Not Recommended
    score: -5
  - name: Good meetings that run late
    items:
      - values: {account_type: firsthand, meeting_outcome: workable, meeting_kind: colleagues, timekeeping: overran}
        count: 2
    verdict: Acceptable
    score: -2
  - name: A client is impressed, in private
    items:
      - values: {account_type: firsthand, meeting_outcome: impressed, meeting_kind: client, discretion: confidential}
    verdict: Recommended
    score: 7
