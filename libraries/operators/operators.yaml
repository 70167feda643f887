# The words that prompts use for each operator. Reword them freely, and keep every {placeholder}.
# {items} is a phrase such as: reviews where Incident Severity is "Severe".

ANY:
  description: Holds when one or more of its conditions do
  wording:
    heading: at least one of the following is true

ALL:
  description: Holds when each of its conditions does
  wording:
    heading: all of the following are true

NONE:
  description: Holds when not one of its conditions does
  wording:
    heading: none of the following is true

COUNT:
  description: Holds when the number of items that match a filter is within bounds
  wording:
    at_least: there {are} at least {min_count} {items}
    at_most: there {are} at most {max_count} {items}
    between: there are between {min_count} and {max_count} {items}, both limits included
    exactly: there {are} exactly {min_count} {items}
    zero: there are no {items}

EXISTS:
  description: Holds when some item matches a filter
  wording:
    sentence: there is at least one {item}

WITHIN_WINDOW:
  description: Narrows a condition to the items of at most some age
  wording:
    scope: among the {items} that are at most {age} old

MOST_RECENT:
  description: Narrows a condition to the newest items
  wording:
    scope: among the {count} most recent {items} (on the same date, the higher id is the more recent)
    single: looking only at the most recent {item} (on the same date, the higher id is the more recent)

SINCE:
  description: Narrows a condition to the items from a date on, or after the latest item that matches a filter
  wording:
    date: among the {items} dated {date} or later
    event: among the {items} dated after the latest {event} (or all of them, if there is no such one)

EXCEPT:
  description: Cancels a condition when a second one holds
  wording:
    exception: but this does not count if {condition}
