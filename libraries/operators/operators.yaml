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
    scope: among the {count} most recent {items} (by date and time, and then by the higher id)
    single: looking only at the most recent {item} (by date and time, and then by the higher id)

SINCE:
  description: Narrows a condition to the items from a date on, or after the latest item that matches a filter
  wording:
    date: among the {items} dated {date} or later
    event: among the {items} dated after the latest {event} (or all of them, if there is no such one)

EXCEPT:
  description: Cancels a condition when a second one holds
  wording:
    exception: but this does not count if {condition}

DISTINCT:
  description: Counts the different values of a term, in place of the items
  wording:
    values: different values of {term} among the {items}
    value: value of {term} among the {items}

WITHIN_ANY:
  description: Counts or adds up the items of whichever span of days has the most
  wording:
    some: within some span of {days} (its first and last date are at most {days} apart)
    fullest: within whichever span of {days} has the most (its first and last date are at most {days} apart)

RATE:
  description: Holds when the share of items that match is within limits. {limits} is a phrase such as "more than 2%"
  wording:
    sentence: '{limits} of the {items} are ones where {test} (false if there are no such {noun})'
    with_volume: there are at least {min_volume} {items}, and {limits} of them are ones where {test}
    sentence_by: among the {items}, {limits} of the total {term} comes from those where {test} (false if that total is not above 0)
    with_volume_by: there are at least {min_volume} {items}, and {limits} of their total {term} comes from those where {test}

SUM:
  description: Holds when the total of a number is within limits
  wording:
    sentence: the total {term} is {limits}, adding up the {items}

AVERAGE:
  description: Holds when the mean of a number is within limits
  wording:
    sentence: the average {term} is {limits}, taken over the {items} (false if none has a number for it)
    with_volume: the average {term} is {limits}, taken over the {items} (false if fewer than {min_volume} have a number for it)

SCORE:
  description: Holds when the score, or a component of it, is within limits
  wording:
    total: the total score is {limits}
    component: the points for {component} alone are {limits}
    any_component: the points for one of {components} alone are {limits}

ENTITY:
  description: Holds when the entity's own columns match
  wording:
    sentence: the {entity}'s {test}
