"""Countries, by the codes and names of ISO 3166."""

import re
from functools import cache

from addm_pipeline.words.names import plain
from addm_pipeline.words.vocabulary import synonyms


def country_of(text: str) -> str | None:
    """The three-letter code of the country that a code or an English name stands for.

    >>> country_of("DE"), country_of("germany"), country_of("U.K."), country_of("Euro area")
    ('DEU', 'DEU', 'GBR', None)
    """
    return _codes().get(_letters(text))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", plain(text).lower())


@cache
def _codes() -> dict[str, str]:
    from iso3166 import countries

    codes = {}
    for country in countries:
        for spelling in (country.alpha2, country.alpha3, country.name, country.apolitical_name):
            codes[_letters(spelling)] = country.alpha3
    usual_names = synonyms("categories.synonyms")
    known = {usual: codes[spelling] for spelling, usual in usual_names.items() if spelling in codes}
    return codes | {spelling: known[usual] for spelling, usual in usual_names.items() if usual in known}
