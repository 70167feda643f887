# Override: one strong opinion decides when it names the price and nobody contradicts it.
policy_id: G3_price_worth_V1
extends: G3_price_worth_V0
aliases: [G3b]

normative:
  decision:
    rules:
      - verdict: Poor Value
        conditions:
          - exists: {account_type: firsthand, value_opinion: rip_off, price_evidence: stated}
            except: {exists: {account_type: firsthand, value_opinion: [worth_it, steal]}}
          - filter: {account_type: firsthand, value_opinion: [overpriced, rip_off]}
            min_count: 3
            except: {filter: {account_type: firsthand, value_opinion: [worth_it, steal]}, min_count: 6}
      - verdict: Good Value
        conditions:
          - exists: {account_type: firsthand, value_opinion: steal, price_evidence: stated}
            except: {exists: {account_type: firsthand, value_opinion: [overpriced, rip_off]}}
          - filter: {account_type: firsthand, value_opinion: [worth_it, steal], price_evidence: [stated, unstated]}
            min_count: 3
      - verdict: Fair Value
        default: true

examples:
  - name: An unchallenged rip-off
    items:
      - values: {account_type: firsthand, value_opinion: rip_off, price_evidence: stated}
    verdict: Poor Value
  - name: Strong opinions cancel out
    items:
      - values: {account_type: firsthand, value_opinion: rip_off, price_evidence: stated}
      - values: {account_type: firsthand, value_opinion: steal, price_evidence: stated}
    verdict: Fair Value
  - name: An unchallenged bargain
    items:
      - values: {account_type: firsthand, value_opinion: steal, price_evidence: stated}
    verdict: Good Value
