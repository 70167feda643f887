"""Columns that are named for the part that a row plays, and the tables whose rows play it."""

from collections.abc import Iterator

from addm_pipeline.relationships.names import Name, root, vocabulary

ITSELF = ""  # stands for the column's own table

STAFF = "employee emp staff worker agent salesperson salesrep personnel"
USERS = "user account member person profile"
CUSTOMERS = "customer client"
PLACES = "airport station port stop location warehouse address city place zone country"

# The last word of a role, and the tables to look in, the likeliest first.
ROLES = {
    "manager mgr supervisor boss head lead leader director chief mentor rep representative salesrep salesperson "
    "salesman clerk cashier technician engineer agent operator handler driver approver reviewer inspector "
    "assignee reportsto assignedto": f"{STAFF} {USERS}",
    "author creator editor owner reporter requester submitter poster uploader moderator admin actor organizer host "
    "sender recipient receiver follower followee followed friend inviter by": f"{USERS} {STAFF} {CUSTOMERS}",
    "buyer purchaser payer payee guest billto shipto soldto client": f"{CUSTOMERS} {USERS}",
    "seller vendor manufacturer": f"supplier vendor merchant company {USERS}",
    "carrier courier shipvia": "shipper carrier courier airline",
    "instructor teacher advisor tutor": f"teacher instructor professor faculty {STAFF} {USERS}",
    "physician surgeon": f"doctor physician provider {STAFF}",
    "winner loser home away opponent champion": "team club player",
    "captain scorer": "player",
    "origin destination dest source target departure arrival pickup dropoff from to": PLACES,
    "capital hometown birthplace": "city",
    "nationality citizenship": "country nation",
    "component assembly ingredient": "product part item",
}
TABLES_BY_ROLE = {
    root(role): [root(table) for table in tables.split()] for roles, tables in ROLES.items() for role in roles.split()
}
SUPERIORS = vocabulary("manager mgr supervisor boss mentor reportsto")
RELATIVES = vocabulary("""
    parent ancestor root previous prev next predecessor successor original duplicateof replyto inreplyto mergedinto
    replacedby supersededby referredby referrer recommendedby sponsor spouse father mother
""")


def tables_for(name: Name) -> Iterator[str]:
    """The stems of the tables that a column with this name could refer to, the likeliest first."""
    endings = ["".join(name.words[start:]) for start in range(len(name.words))]
    if not RELATIVES.isdisjoint(endings):
        yield ITSELF
    if len(name.words) == 1 and name.words[0].endswith("edby"):
        endings.append("by")
    yield from next((TABLES_BY_ROLE[root(ending)] for ending in endings if root(ending) in TABLES_BY_ROLE), [])
    if "".join(name.words) in SUPERIORS:
        yield ITSELF
