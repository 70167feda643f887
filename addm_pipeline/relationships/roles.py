"""Columns that are named for the part that a row plays, and the tables whose rows play it."""

from collections.abc import Iterable, Iterator

from addm_pipeline.relationships.names import Name, root
from addm_pipeline.words.vocabulary import word_set

ITSELF = ""  # stands for the column's own table

STAFF = "employee emp staff worker agent salesperson salespeople salesrep personnel"
USERS = "user member person"
CUSTOMERS = "customer client"
ANYONE = f"{USERS} {STAFF} {CUSTOMERS} account profile"
KINDS_OF_PERSON = "student pupil patient passenger applicant tenant"
PLACES = "airport station port stop location warehouse address city place zone country"

# The last word of a role, and the tables to look in, the likeliest first.
ROLES = {
    "manager mgr supervisor boss head leader director chief mentor rep representative salesrep salesperson "
    "salesman clerk cashier technician engineer agent operator handler driver approver reviewer inspector "
    "assignee reportsto assignedto": f"{STAFF} {USERS}",
    "author creator editor owner reporter requester submitter poster uploader moderator admin actor organizer host "
    "sender recipient receiver follower followee followed friend inviter by": ANYONE,
    "buyer purchaser payer payee guest billto shipto soldto client customer user": f"{CUSTOMERS} {USERS}",
    "seller vendor supplier manufacturer": f"supplier vendor merchant company {USERS}",
    "employee staff": STAFF,
    KINDS_OF_PERSON: "person user",
    "carrier courier": "shipper carrier courier airline",
    "instructor teacher advisor tutor": f"teacher instructor professor faculty {STAFF} {USERS}",
    "physician surgeon": f"doctor physician provider {STAFF}",
    "winner loser home away opponent champion": "team club player",
    "captain scorer": "player",
    "origin destination dest departure arrival pickup dropoff from to": PLACES,
    "capital hometown birthplace": "city",
    "nationality citizenship": "country nation",
    "component assembly": "product part item",
}
TABLES_BY_ROLE = {
    root(role): [root(table) for table in tables.split()] for roles, tables in ROLES.items() for role in roles.split()
}
# `auth_user` and `hr_employee` hold users and employees, whereas `order_status` is not the table of statuses.
KNOWN_BY_LAST_WORD = {root(word) for word in ("user", "employee", "staff", "customer")}
# In a table of people, `user_id` or `student_id` is another number for the same person, not for a second one.
SAME_PERSON = KNOWN_BY_LAST_WORD | {root(word) for word in KINDS_OF_PERSON.split()}
# Tables that share one key down a hierarchy: a salesperson is an employee, who is a person, who is a party.
PARTIES = {
    root(word)
    for word in f"party entity {USERS} {STAFF} {CUSTOMERS} {KINDS_OF_PERSON} teacher instructor vendor supplier".split()
}
SUPERIORS = word_set("manager mgr supervisor boss mentor")
PERSONAL = word_set("first last firstname lastname surname hire hired birth email job")
RELATIVES = word_set("""
    parent ancestor root previous prev next predecessor successor original duplicateof replyto inreplyto mergedinto
    replacedby supersededby reportsto referredby referrer recommendedby sponsor spouse father mother
""")


def tables_for(name: Name, siblings: Iterable[Name]) -> Iterator[str]:
    """The stems of the tables that a column with this name could refer to, the likeliest first."""
    endings = ["".join(name.words[start:]) for start in range(len(name.words))]
    if not name.marker and name.words[-1] not in ("by", "rep", "manager", "mgr"):
        endings = endings[:1]  # `age_from` and `wins_home` name no role
    if name.words[-1] == "of" or not RELATIVES.isdisjoint(endings):
        yield ITSELF
    if len(name.words) == 1 and name.words[0].endswith("edby"):
        endings.append("by")
    yield from next((TABLES_BY_ROLE[root(ending)] for ending in endings if root(ending) in TABLES_BY_ROLE), [])
    if "".join(name.words) in SUPERIORS and any(PERSONAL.intersection(sibling.words) for sibling in siblings):
        yield ITSELF
