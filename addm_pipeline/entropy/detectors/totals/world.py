"""Groups of countries, which statistics list beside the countries and the world."""

from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.words.countries import country_of
from addm_pipeline.words.vocabulary import vocabulary

MOST_PLACES = 1_000
MOSTLY = 0.6


def groups_of_countries(scan: Scan, names: ColumnScan) -> list[str] | None:
    """The names in a list of countries that are no country; None if the column is no such list.

    Countries' names are spelled in too many ways to say that one is unknown, so that takes a column of codes.
    """
    if names.distinct > MOST_PLACES:
        return None
    for codes in scan.of_kind("text"):
        if codes is not names and _holds_country_codes(codes):
            pairs = scan.select(f"DISTINCT {names.sql}::VARCHAR, {codes.sql}::VARCHAR", f"WHERE {names.sql} NOT NULL")
            countries = {name for name, code in pairs if country_of(name) or country_of(code or "")}
            if len(pairs) <= 2 * names.distinct:  # else the codes are of something else, such as a partner in trade
                return sorted({name for name, _ in pairs} - countries)
    regions = [name for name in names.counts if name.strip().lower() in vocabulary("totals.world_regions")]
    countries = set(filter(country_of, names.counts))
    return sorted(regions) if len(regions) + len(countries) >= MOSTLY * (names.distinct - 1) else None


def _holds_country_codes(column: ColumnScan) -> bool:
    if not 3 <= column.distinct <= MOST_PLACES:
        return False
    return sum(len(value) <= 3 and bool(country_of(value)) for value in column.counts) >= MOSTLY * column.distinct
