"""Made-up tables. Each says which scores must reach 0.3; all its other scores must stay below."""

import csv
import random
from collections import namedtuple
from datetime import date, datetime, timedelta
from itertools import accumulate, product

Case = namedtuple("Case", "make raised")
CASES = {}
TEAMS = ["Atlas", "Borealis", "Cobalt", "Dune", "Ember", "Fjord"]
MONTH_ENDS = [date(2024 + month // 12, month % 12 + 1, 1) - timedelta(1) for month in range(1, 13)]
N = 240


def case(*raised):
    """`raised` holds 'column dimension', with the dimension's last word."""

    def register(make):
        CASES[make.__name__] = Case(make, {tuple(entry.rsplit(" ", 1)) for entry in raised})

    return register


def write_table(folder, name, columns):
    folder.mkdir(exist_ok=True)
    with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])


def write_cases(folder, seed=0):
    for name, one in CASES.items():
        write_table(folder, name, one.make(Dice(f"{name}{seed}")))


class Dice(random.Random):
    def money(self, low=5, high=400, n=N):
        return [round(self.uniform(low, high), 2) for _ in range(n)]

    def whole(self, low, high, n=N):
        return [self.randint(low, high) for _ in range(n)]

    def bell(self, mean, deviation, places=None, n=N):
        return [round(self.gauss(mean, deviation), places) for _ in range(n)]

    def skewed(self, sigma, n=N):
        return [round(self.lognormvariate(4, sigma), 2) for _ in range(n)]

    def pick(self, values, n=N):
        return self.choices(values, k=n)

    def days(self, n=N):
        return [date(2024, 1, 1) + timedelta(day * 365 // (n - 1)) for day in range(n)]

    def spoil(self, values, share, *stand_ins):
        values = list(values)
        for turn, row in enumerate(self.sample(range(len(values)), round(share * len(values)))):
            values[row] = stand_ins[turn % len(stand_ins)]
        return values

    def walk(self, start, step, n):
        return list(accumulate(self.whole(-step, step, n - 1), initial=start))


def ids(n=N):
    return range(1, n + 1)


def table(header, rows):
    return dict(zip(header.split(), zip(*rows, strict=True), strict=True))


# Sound data


@case()
def honest_amounts(d):
    return {
        "id": ids(),
        "claim_usd": d.skewed(1.5),
        "gift_usd": d.spoil(d.skewed(1), 0.4, 0),
        "postage_usd": d.spoil(d.money(4, 15), 0.3, 0),
        "plan_price_usd": d.pick([9, 29, 99, 999]),
        "list_price_usd": d.pick([4.99, 9.99, 19.99, 49.99, 99.99]),
        "profit_usd": d.bell(20, 300, 2),
    }


@case()
def honest_counts(d):
    return {
        "NO2": d.whole(10, 300),
        "Mar": d.bell(0, 0.3, 2),
        "Apr": d.bell(0, 0.3, 2),
        "DJF": d.bell(0, 0.3, 2),
        "children": d.pick([0, 0, 0, 1, 1, 2, 3, 4]),
        "sentiment": d.pick([-1, 0, 1]),
        "tempC": d.bell(6, 3),
        "examScore": d.whole(35, 99),
        "age": d.whole(0, 99),
        "rain_mm": d.spoil([round(d.expovariate(0.2), 1) for _ in ids()], 0.6, 0),
        "overtime_hours": d.spoil(d.whole(8, 40), 0.5, 0),
        "seats": d.whole(1, 9),
    }


@case()
def honest_labels(d):
    return {
        "ticket_no": ids(),
        "country": d.spoil(
            d.pick(["Ireland", "Austria", "Australia", "Zambia", "Nigeria"]), 0.04, "Iceland", "Gambia", "Niger"
        ),
        "grade": d.pick(["A+", "A", "A-", "B", "C", "C++", "C#"]),
        "market": d.pick(["NA", "EMEA", "APAC"]),
        "allergy": d.pick(["none", "mild", "severe"]),
        "size": d.pick(["S", "M", "L"]),
        "business_unit": d.pick(TEAMS),
        "supplier": d.spoil(d.pick(TEAMS), 0.1, "Total", "All Seasons Ltd"),
        "status": d.pick(["open", "paid", "partially refunded"]),
        "comment": d.spoil([f"Called back about case {n}" for n in ids()], 0.8, None),
        "closed_at": d.spoil(d.days(), 0.3, None),
        "hours": d.whole(1, 40),
    }


@case()
def till_lines(d):
    """With no key and few combinations, equal rows are separate sales."""
    items = d.pick(range(6))
    return {"item": [TEAMS[i] for i in items], "price_gbp": [2.5 + i for i in items], "qty": d.whole(1, 5)}


@case()
def daily_takings(d):
    """A full grid of shops and days, but of flows."""
    grid = product(enumerate(TEAMS, 1), range(40))
    rows = [
        (shop, date(2024, 3, 1) + timedelta(day), size * 900 + d.randint(0, 200), size * 90 + d.randint(0, 15))
        for (size, shop), day in grid
    ]
    return table("shop day sales_eur footfall", rows)


@case()
def growing_trade(d):
    quarters = product(range(2000, 2020), range(1, 5))
    return table("year quarter cargo", [(*when, 5000 + 40 * n + d.randint(0, 9)) for n, when in enumerate(quarters)])


@case()
def open_bills(d):
    """Each payer's bills are of a size, but one does not carry over into the next."""
    payers = d.pick(TEAMS)
    due = [500 * TEAMS.index(payer) + extra for payer, extra in zip(payers, d.whole(50, 150), strict=True)]
    return {"bill_id": ids(), "payer": payers, "billed_on": d.days(), "balance_due_eur": due}


@case()
def wallet_balances(d):
    return {"holder_ref": [f"H{n}" for n in ids()], "as_of": d.days(), "balance_eur": d.money()}


@case()
def journal_lines(d):
    amounts = d.money(n=60)
    rows = [(n, side, amount) for n, amount in enumerate(amounts) for side in ("debit", "credit")]
    return table("voucher side amount_eur", rows)


@case()
def small_classes(d):
    """The rows with no assistant happen to add up to the others."""
    return table("tutor assistant pupils", [("Ash", None, 9), ("Bay", "Ivy", 2), ("Elm", "Fern", 3), ("Oak", "Rue", 4)])


@case()
def round_fees(d):
    return {"tier": ["bronze", "silver", "gold", "platinum"], "fee_eur": [100, 200, 300, 600]}


@case()
def news_desks(d):
    return {"desk": ["World", "Sport", "Arts", "Money", "Science"], "stories": [410, 190, 150, 120, 170]}


@case()
def balance_transactions(d):
    """A ledger of what moves a balance, with a row for each account and day."""
    rows = [(day, account, d.randint(-90, 400), d.randint(1, 60)) for day in MONTH_ENDS for account in TEAMS]
    return table("posted_on account net_eur balance_change_eur", rows)


@case()
def pay_history(d):
    return {"id": ids(), "hourly_rate_usd": d.money(12, 60), "price_per_seat_usd": d.money(5, 40)}


@case()
def shares_of_one_whole(d):
    rows = []
    for year in range(2015, 2024):
        votes = d.whole(100, 900, len(TEAMS))
        rows += [(year, team, round(100 * count / sum(votes), 1)) for team, count in zip(TEAMS, votes, strict=True)]
    return table("fy party vote_pct", rows)


@case()
def sales(d):
    """A row is a line, though the table is named after the whole sale."""
    lines = [(sale, line) for sale in ids() for line in range(1, 3 if sale % 9 == 0 else 2)]
    return table("sale_id line_no cost_eur", [(*line, d.randint(5, 900)) for line in lines])


@case()
def tags(d):
    """A row ties a tag to an article, so `id` repeats."""
    tagged = [*range(40), *range(12)]
    return {"id": tagged, "post_id": d.sample(range(900), len(tagged)), "label": [f"tag {tag}" for tag in tagged]}


# Stand-ins for missing


@case("WAIT_DAYS nulls", "DEPTH nulls", "RATING nulls", "OZONE nulls", "ANSWER nulls", "INCOME_USD nulls")
def coded_gaps(d):
    return {
        "WAIT_DAYS": d.spoil(d.whole(0, 12), 0.08, -1),
        "DEPTH": d.spoil(d.whole(20, 4000), 0.05, 9999),
        "RATING": d.spoil(d.whole(1, 5), 0.1, 99),
        "OZONE": d.spoil(d.bell(60, 15, 1), 0.05, -250),
        "ANSWER": d.spoil(d.whole(18, 90), 0.1, 998, 999),
        "INCOME_USD": d.spoil(d.whole(20_000, 150_000), 0.06, 999_999),
    }


@case("heartRate nulls", "sodium nulls", "yearBuilt nulls", "askingPriceUsd nulls")
def impossible_zeros(d):
    return {
        "heartRate": d.spoil(d.whole(52, 110), 0.08, 0),
        "sodium": d.spoil(d.bell(140, 4, 1), 0.05, 0),
        "askingPriceUsd": d.spoil(d.whole(150_000, 700_000), 0.05, 0),
        "yearBuilt": d.spoil(d.whole(1920, 2020), 0.1, 0),
    }


@case("girth_a nulls", "marker_b nulls")
def missing_together(d):
    """No name tells, and alone the zeros of the skewed reading could be real."""
    first = d.spoil(d.bell(80, 8), 0.1, 0)
    second = [0 if not other or d.random() < 0.3 else 10 + round(d.expovariate(0.02)) for other in first]
    return {"girth_a": first, "marker_b": second, "extra_c": d.spoil(d.whole(10, 200), 0.4, 0)}


@case("valid_to nulls", "born nulls", "seen nulls")
def placeholder_dates(d):
    return {
        "valid_to": d.spoil(d.days(), 0.3, "9999-12-31"),
        "born": d.spoil([date(1950, 1, 1) + timedelta(day) for day in d.whole(0, 18_000)], 0.05, "1900-01-01"),
        "seen": d.spoil([datetime(2024, 5, 1) + timedelta(hours=hour) for hour in ids()], 0.05, "1970-01-01 00:00:00"),
    }


@case("dose_mg nulls", "ward nulls", "notes nulls")
def blanks(d):
    return {
        "id": ids(),
        "dose_mg": d.spoil(d.whole(5, 90), 0.25, None),
        "ward": d.spoil(d.pick(TEAMS), 0.1, "N/A", "?"),
        "notes": [None] * N,
    }


# Units


@case("grossAmt units", "taxAmt units")
def wires(d):
    return {
        "wireId": ids(),
        "grossAmt": d.money(),
        "taxAmt": d.money(),
        "ccy": d.pick(["usd", "chf", "sek"]),
        "baseAmtUsd": d.money(),
        "itemCnt": d.whole(1, 9),
    }


@case("VAL units")
def unnamed_currency(d):
    return {"DOC_NO": ids(), "VAL": d.money(), "DENOM": d.pick(["EUR", "GBP"])}


@case("sent_amount units")
def two_currency_columns(d):
    return {
        "sent_amount": d.money(),
        "sent_currency": d.pick(["EUR", "PLN"]),
        "fee_amount": d.money(),
        "fee_currency": ["EUR"] * N,
    }


@case("tendered units")
def converted_without_saying(d):
    """Only the sizes tell which amount follows the currency."""
    worth, currencies = d.money(), d.pick(["GBP", "KRW"])
    tendered = [round(value * (1700 if code == "KRW" else 1), 2) for value, code in zip(worth, currencies, strict=True)]
    return {"tendered": tendered, "ccy": currencies, "booked_amount": worth, "minor_faults": d.whole(0, 9)}


@case("price units")
def numbered_currency(d):
    return {"id": ids(), "price": d.money(), "currency_id": d.pick([840, 978])}


@case("cost_local units")
def local_prices(d):
    return {"id": ids(), "country": d.pick(["Chile", "Kenya"]), "cost_local": d.money()}


@case("QTY units")
def unit_beside(d):
    return {
        "LOT_ID": ids(),
        "QTY": d.money(),
        "UOM": d.pick(["KG", "LB"]),
        "PALLETS": d.whole(1, 9),
        "COST_EUR": d.money(),
    }


@case("weight units")
def run_together_units(d):
    return {
        "size": d.pick(["S", "M", "44"]),
        "sizeunitmeasurecode": ["CM"] * N,
        "weightunitmeasurecode": d.pick(["G", "LB"]),
        "daystoship": d.whole(1, 9),
        "weight": d.money(),
    }


@case("distance units")
def unit_within(d):
    return {
        "trip_id": ids(),
        "distance": [f"{n} {unit}" for n, unit in zip(d.whole(1, 90), d.pick(["km", "mi"]), strict=True)],
    }


@case("tip_cents units", "fare units")
def undeclared_money(d):
    return {"ride_id": ids(), "tip_cents": d.whole(0, 900), "fare": d.money()}


@case("discount_pct units", "discount_pct aggregations")
def two_scales(d):
    return {"id": ids(), "discount_pct": d.pick([0.05, 0.1, 0.15, 0.2, 5, 10, 15, 20])}


# Aggregations


@case("yld aggregations", "winPct aggregations")
def quotients(d):
    made = d.whole(200, 9000)
    good = [d.randint(n // 2, n) for n in made]
    shares = [round(part / whole, 4) for part, whole in zip(good, made, strict=True)]
    return {"batch_id": ids(), "made": made, "good": good, "yld": shares, "winPct": d.money(10, 90)}


@case("QTY_OH aggregations")
def monthly_stock(d):
    rows = [
        (day, site, f"P-{part}", d.randint(0, 500), d.randint(0, 90))
        for day in MONTH_ENDS
        for site in TEAMS[:3]
        for part in range(8)
    ]
    return table("PERIOD_END SITE PART_NO QTY_OH QTY_SOLD", rows)


@case("headcount aggregations")
def staffing(d):
    rows = [
        (team, f"{day:%Y-%m}", size, d.randint(0, 6))
        for team in TEAMS
        for day, size in zip(MONTH_ENDS, d.walk(60, 3, 12), strict=True)
    ]
    return table("team month headcount hires", rows)


@case("FTE aggregations")
def staffing_by_year_and_month(d):
    rows = [(*cell, d.randint(20, 90)) for cell in product((2023, 2024), ("Jan", "Feb", "Mar", "Apr"), TEAMS)]
    return table("YR MTH DEPT FTE", rows)


@case("megalitres aggregations")
def reservoirs(d):
    """No name tells that it is a level."""
    rows = [
        (lake, date(2024, 1, 1) + timedelta(7 * week), held)
        for size, lake in enumerate(TEAMS, 1)
        for week, held in enumerate(d.walk(size * 3000, 90, 30))
    ]
    return table("lake read_on megalitres", rows)


@case("bal_eur aggregations")
def passbook(d):
    held, rows = {account: account * 4000 for account in range(1, 9)}, []
    for entry, day in enumerate(d.days()):
        account, amount = d.randint(1, 8), d.randint(-200, 200)
        held[account] += amount
        rows.append((entry, account, day, amount, held[account]))
    return table("entry_id acct_id booked_on amt_eur bal_eur", rows)


def nested(d, leaf, subtotal, total, totals_first=False):
    rows = []
    for team in TEAMS:
        parts = [(*leaf(team, item), d.randint(1000, 90_000)) for item in ("Rent", "Travel", "Tools")]
        summary = [(*subtotal(team), sum(part[-1] for part in parts))]
        rows += summary + parts if totals_first else parts + summary
    grand = [(*total, sum(row[-1] for row in rows) // 2)]
    return grand + rows if totals_first else rows + grand


@case("spend_eur aggregations")
def labelled_subtotals(d):
    return table(
        "team item spend_eur",
        nested(d, lambda *cells: cells, lambda team: (team, "Subtotal"), ("Grand Total", "Subtotal")),
    )


@case("spend_eur aggregations")
def named_subtotals(d):
    return table(
        "line spend_eur",
        nested(d, lambda team, item: [f"{team} {item}"], lambda team: [f"{team} total"], ["ALL TEAMS"]),
    )


@case("spend_eur aggregations", "item nulls")
def rollup(d):
    return table("team item spend_eur", nested(d, lambda *cells: cells, lambda team: (team, None), (None, None)))


@case("spend_eur aggregations")
def unlabelled_subtotals(d):
    return table(
        "line spend_eur",
        nested(d, lambda team, item: [f"{team} {item}"], lambda team: [team], ["Fleet"], totals_first=True),
    )


@case("visitors aggregations", "year types")
def total_under_the_years(d):
    counts = d.whole(900, 9000, 20)
    return {"year": [*range(2000, 2020), "Total"], "visitors": [*counts, sum(counts) + 40]}


@case("tonnes aggregations")
def total_among_parts(d):
    rows = []
    for year in range(2018, 2024):
        parts = [(team, year, d.randint(100, 900)) for team in TEAMS]
        rows += [*parts, ("Coastline", year, sum(part[-1] for part in parts))]
    return table("port fy tonnes", sorted(rows))


@case("output aggregations")
def countries_and_groups(d):
    names = ["Chile CHL", "Kenya KEN", "Nepal NPL", "Peru PER", "Fiji FJI", "Korea KOR", "Togo TGO", "Laos LAO"]
    rows = [(*name.split(), d.randint(100, 900)) for name in names]
    groups = [("World", "WLD", 90_000), ("Island economies", "ISE", 700), ("Andean pact", "ANP", 2500)]
    return table("place iso output", sorted(rows + groups))


@case("visits aggregations")
def short_rollup(d):
    return {"gate": ["north", "south", "west", None], "visits": [10, 20, 40, 70]}


# Rows


@case("loadId relations")
def loads(d):
    rows = list(zip(ids(), d.days(), d.money(), strict=True))
    return table("loadId day costEur", rows + d.sample(rows, 20))


@case("sensor relations")
def keyless_copies(d):
    rows = list(zip(d.pick(TEAMS), d.days(), d.bell(20, 5, 2), strict=True))
    return table("sensor day reading", rows + d.sample(rows, 20))


@case("MEMBER_NO relations")
def members(d):
    return {"MEMBER_NO": d.spoil(ids(), 0.05, 7, 8, 9), "VISITS": d.whole(1, 900)}


@case("ORD_STS filters", "DEL_FLG filters", "isActive filters", "voided_at filters", "paymentState filters")
def dead_rows(d):
    return {
        "id": ids(),
        "ORD_STS": d.pick(["OPEN", "SHIP", "CANC", "VOID"]),
        "DEL_FLG": d.spoil(["N"] * N, 0.1, "Y"),
        "isActive": d.spoil([1] * N, 0.1, 0),
        "voided_at": d.spoil(d.days(), 0.9, None),
        "paymentState": d.pick(["settled", "settled", "reversed"]),
    }


# Values


@case("city categories", "land categories", "opted categories", "channel categories")
def respelled(d):
    return {
        "id": ids(),
        "city": d.pick(["São Paulo", "Sao Paulo", "SAO-PAULO", "Lima"]),
        "land": d.pick(["USA", "U.S.", "United States", "Peru"]),
        "opted": d.pick(["yes", "Y", "no", "N"]),
        "channel": d.spoil(d.pick(["Wholesale", "Retail"]), 0.04, "Wholsale", "Retial"),
    }


@case("town categories", "origin categories")
def many_respellings(d):
    towns = [f"{team}{ending}" for team in TEAMS for ending in ("ton", "ford", "bury")]
    return {
        "id": ids(),
        "town": towns * 12 + [town.upper() for town in towns] + towns[:6],
        "origin": d.pick(["Germany", "DE", "France", "Japan"]),
    }


@case("grant_eur outliers", "swing_eur outliers", "rent_eur outliers")
def extremes(d):
    return {
        "grant_eur": d.spoil(d.skewed(0.5), 0.01, 81_234.5, 64_000),
        "swing_eur": d.spoil(d.bell(0, 50, 2), 0.005, -72_310.4),
        "rent_eur": [min(rent, 1500) for rent in d.bell(1200, 250, 2)],
    }


@case("age ranges", "latitude ranges", "ended_on ranges")
def cannot_be(d):
    return {
        "age": d.spoil(d.whole(18, 90), 0.02, 131, 140, -4),
        "latitude": d.spoil(d.money(-60, 70), 0.02, 104.2, 131.9),
        "started_on": d.days(),
        "ended_on": d.spoil(d.days(), 0.03, date(2023, 12, 30)),
    }


@case("logged_on ranges")
def missing_month(d):
    days = [day for day in d.days() if day.month != 6]
    return {"id": ids(len(days)), "logged_on": days}


@case("logged_on ranges")
def unfinished_month(d):
    days = [day for day in d.days() if day < date(2024, 12, 9)]
    return {"id": ids(len(days)), "logged_on": days}


@case("part_code types", "bid_eur types", "email types")
def misfits(d):
    return {
        "id": ids(),
        "part_code": d.spoil([f"AB-{n:04}" for n in ids()], 0.03, "AB0012", "see box"),
        "bid_eur": d.spoil(d.money(), 0.04, "on request"),
        "email": d.spoil([f"user{n}@example.org" for n in ids()], 0.03, "user.example.org"),
    }


@case("open_order temporal", "two_formats temporal", "instant temporal")
def unclear_dates(d):
    return {
        "open_order": [f"{d.randint(1, 12):02}/{month % 12 + 1:02}/2024" for month in ids()],
        "two_formats": [day.strftime(d.choice(["%Y-%m-%d", "%d %b %Y"])) for day in d.days()],
        "instant": [f"{day}T12:30:00{d.choice(['+02:00', '-07:00'])}" for day in d.days()],
    }
