"""A small support-desk project, and ways to vary its policy."""

import yaml

from addm_pipeline.policy.workbench import Workbench
from tests.helpers import write

TERMS = """
    MOOD:
      name: Mood
      description: How the customer sounds
      values:
        - {id: calm, label: Calm}
        - {id: upset, label: Upset}
        - {id: angry, label: Angry}
    SOLVED:
      name: Solved
      values:
        - {id: Yes}
        - {id: No}
    WAIT: {name: Wait, type: number, unit: minutes}
    COST: {name: Cost, type: number, column: cost}
    AGENT: {name: Agent, type: text, column: agent}
"""
LIBRARY = {"libraries/terms/desk.yaml": TERMS}
VALUES = {"mood": ["calm", "upset", "angry"], "solved": ["Yes", "No"]}
EVERY_TERM = ("MOOD", "SOLVED", "WAIT", "COST", "AGENT")
ANGRY = {"mood": "angry"}
UNHAPPY = {"mood": ["upset", "angry"]}
POINTS = [{"label": "Anger", "points": 5, "filter": ANGRY}]


def rule(verdict, *conditions, **keys):
    return {"verdict": verdict, "conditions": list(conditions), **keys}


def policy(*rules, name="desk", scoring=None, verdicts=None, terms=("MOOD", "SOLVED"), **keys):
    """The text of a policy whose default verdict is Fine."""
    named = [entry["verdict"] for entry in [*rules, *(scoring or {}).get("thresholds", [])]]
    decision = {
        "verdicts": verdicts or list(dict.fromkeys(["Fine", *named])),
        "rules": [*rules, {"verdict": "Fine", "default": True}],
    }
    normative = {"terms": [{"ref": f"desk:{term}"} for term in terms], "scoring": scoring, "decision": decision}
    nouns = {"item": "ticket", "entity": "account"}
    content = {"policy_id": name, "nouns": nouns, "overview": {"title": "Desk"}, "normative": normative, **keys}
    return yaml.safe_dump(content, sort_keys=False)


def bench_of(root, **policies):
    return Workbench(write(root, LIBRARY | {f"policies/desk/{name}.yaml": text for name, text in policies.items()}))
