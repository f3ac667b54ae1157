# Words by which `missing-enum` and `enum-mismatch` compare a description with a schema.

choices:
  about: A parameter whose name ends in one of these words picks from a fixed set of values.
  words: >
    type kind mode format status state level order sort sorting direction action method operation role
    priority severity category visibility strategy unit style quality provider platform theme tier side fmt
    frequency language lang period interval granularity resolution detail metric scope dir orientation alignment
    align position layout shape size variant protocol algorithm engine backend target environment gender aggregation
    verbosity view output encoding policy permission access event outcome result timeframe range operator

free-text:
  about: A parameter whose name ends in one of these words takes any text, unless its description denies that.
  words: >
    id uuid name title text body content message description comment note query q prompt path file filename url uri
    value address key token command expression pattern selector

conditional-openers:
  about: How a sentence starts if its list holds only in some calls.
  phrases: [for, if, when, unless, with, on]

self-references:
  about: Words by which a later sentence of a description speaks of the parameter itself.
  words: value values it this option options choice choices use pass set default

open-signs:
  about: Words soon after a list that show that other values are taken too.
  whole-phrases:
    [too, also work, also works, also accept, also accepts, also accepted, also valid, also supported, also allowed,
     otherwise a, otherwise an, otherwise the, others, other values, new ones, empty string, anything else, full list,
     complete list]

composite-signs:
  about: >-
    Parts of words or phrases that show that one string holds several values, or more than the listed values.
    Such a string cannot be an enum.
  phrases:
    - "separat"
    - "delimit"
    - "combin"
    - "comma "
    - "one or more"
    - "prefix"
    - "suffix"
    - "followed by"
    - "syntax"
    - "expression"
    - "json"
    - "encoded"
    - "wildcard"
    - "custom"
    - "any other"
    - "or any "
    - "free text"
    - "free-text"
    - "free-form"
    - "arbitrary"

composite-signs-in-tool:
  about: The same for the description of a tool that has only one parameter.
  phrases: ["comma-separated"]

format-signs:
  about: Text that shows that a listed item is a format, and not a value.
  phrases: ["yyyy"]

sentinels:
  about: Values that generated enums contain, and that a description is right to leave out.
  words: unknown unspecified invalid undefined

no-choice:
  about: >-
    Words that are called the default to say what happens if the parameter is left out. They are not values.
  words: all any none null auto

sort-keys:
  about: How the name of a parameter starts if it chooses a field to sort or group by.
  phrases: [sort, sortby, order, orderby, group, groupby]

default-labels:
  about: Phrases directly before a list that is a default, and not the allowed values.
  phrases: [default, defaults to, default is]

list-links:
  about: Words that only lead over to a list, and are skipped to find what is said of it.
  phrases: [one of, any of, the following, these, values, either, set to]

partial-leads:
  about: How an introduction ends if its list has values that are refused, or only a part of the value.
  phrases:
    [not be, cannot be, "can't be", never be, is not, but not, none of, except, except for, other than, anything but,
     start with, starts with, starting with, begin with, begins with, end with, ends with, ending with, end in, ends in,
     ending in, must contain]

demands:
  about: What follows a list of parameters of which a call needs one.
  phrases: [must be provided, must be given, must be specified, must be set, must be present, must be supplied, is required]

copulas:
  about: How a clause ends that gives the values of its own subject.
  phrases: [is, are, equals]

subclause-openers:
  about: Words that start a clause about something other than the parameter.
  whole-phrases: [when, if, unless, whose, where]

empty-signs:
  about: Phrases that offer an empty value besides the listed ones.
  whole-phrases: [leave empty, leave it empty, leave blank, leave it blank, empty for, blank for]
