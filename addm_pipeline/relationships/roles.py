"""Columns that are named for the part that a row plays, and the tables whose rows play it."""

from collections.abc import Iterable, Iterator

from addm_pipeline.relationships.names import Name
from addm_pipeline.words.names import stem
from addm_pipeline.words.vocabulary import groups, vocabulary

ITSELF = ""  # stands for the column's own table


def _stems(words: Iterable[str]) -> list[str]:
    """The stems of a list in `roles.toml`, where a word in capitals stands for another list."""
    kinds = groups("roles.kinds")
    return [stem(member) for word in words for member in kinds.get(word, [word])]


TABLES_BY_ROLE = {
    role: _stems(tables) for roles, tables in groups("roles.tables").items() for role in _stems(roles.split())
}
KNOWN_BY_LAST_WORD = set(_stems(vocabulary("roles.known_by_last_word")))
SAME_PERSON = set(_stems(vocabulary("roles.same_person")))
PARTIES = set(_stems(vocabulary("roles.parties")))


def tables_for(name: Name, siblings: Iterable[Name]) -> Iterator[str]:
    """The stems of the tables that a column with this name could refer to, the likeliest first."""
    whole, last = "".join(name.words), name.words[-1]
    endings = [whole]
    if name.marker or last in vocabulary("roles.endings"):  # `age_from` and `wins_home` name no role
        endings += ["".join(name.words[start:]) for start in range(1, len(name.words))]
    if last == "of" or not vocabulary("roles.relatives").isdisjoint(endings):
        yield ITSELF
    if last.endswith("edby"):
        endings.append("by")
    for ending in map(stem, endings):
        if ending in TABLES_BY_ROLE:
            yield from TABLES_BY_ROLE[ending]
            break
    is_about_people = any(vocabulary("roles.personal_details").intersection(sibling.words) for sibling in siblings)
    if whole in vocabulary("roles.superiors") and is_about_people:
        yield ITSELF
