# Override: one diner who switched decides, unless another went the other way.
policy_id: G6_comparison_V1
extends: G6_comparison_V0
aliases: [G6f]

normative:
  decision:
    rules:
      - verdict: Weaker
        conditions:
          - exists: {account_type: firsthand, switching: lost_to_rival, rival: identified}
            except: {exists: {account_type: firsthand, switching: won_over}}
          - filter: {account_type: firsthand, switching: lost_to_rival}
            min_count: 2
            except: {filter: {account_type: firsthand, switching: won_over}, min_count: 2}
          - filter: {account_type: firsthand, standing: [worse, worst]}
            min_count: 3
            except: {filter: {account_type: firsthand, standing: [better, best]}, min_count: 3}
      - verdict: Stronger
        conditions:
          - exists: {account_type: firsthand, switching: won_over, rival: identified}
            except: {exists: {account_type: firsthand, switching: lost_to_rival}}
          - filter: {account_type: firsthand, switching: won_over}
            min_count: 2
            except: {filter: {account_type: firsthand, switching: lost_to_rival}, min_count: 2}
          - filter: {account_type: firsthand, standing: [better, best]}
            min_count: 3
            except: {filter: {account_type: firsthand, standing: [worse, worst]}, min_count: 3}
      - verdict: Comparable
        default: true

examples:
  - name: A customer moves to a particular rival
    items:
      - values: {account_type: firsthand, standing: worse, rival: identified, switching: lost_to_rival}
    verdict: Weaker
  - name: One is lost and one is won
    items:
      - values: {account_type: firsthand, standing: worse, rival: identified, switching: lost_to_rival}
      - values: {account_type: firsthand, standing: better, rival: identified, switching: won_over}
    verdict: Comparable
  - name: A rival's customer is won
    items:
      - values: {account_type: firsthand, standing: better, rival: identified, switching: won_over}
    verdict: Stronger
