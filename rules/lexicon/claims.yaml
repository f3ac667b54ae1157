# The words by which prose gives a parameter's bounds, default, type, format and examples. `src/text/claims` reads
# them. A phrase matches whole words, in any case. Where several fit at one place, the first is used.

upper-bounds:
  about: Phrases directly before the greatest value.
  phrases:
    [max, max=, max =, max of, max is, maximum, maximum=, maximum =, maximum of, maximum is, maximum value,
     maximum value is, maximum value of, maximum allowed, maximum allowed is, max allowed, max length,
     maximum length, maximum length is, maximum length of, up to, at most, cap, cap of, capped at, capped to,
     clamped to, limit of, limited to, hard limit, no more than, not more than, not exceed, cannot exceed,
     no greater than, no longer than, less than or equal to, "<=", "≤", máximo, máx, maximal, höchstens, максимум,
     最大, 最大值, 最大为, 最多, 不超过, 上限, 최대]

upper-bound-endings:
  about: Phrases directly after the greatest value.
  phrases: ["max)", "max.", "maximum)", "maximum.", or less, or fewer, at most]

lower-bounds:
  about: Phrases directly before the least value.
  phrases:
    [min, min=, min =, min of, min is, minimum, minimum=, minimum =, minimum of, minimum is, minimum value,
     minimum value is, min length, minimum length, at least, no less than, no fewer than,
     greater than or equal to, ">=", "≥", mínimo, mindestens, минимум, 最小, 最小值, 最少, 至少, 최소]

lower-bound-endings:
  about: Phrases directly after the least value.
  phrases: [or more, or greater, or higher]

range-links:
  about: What joins the two ends of a range.
  phrases: ["-", "–", "—", "~", "～", "..", "...", "to", "through", "到", "至", "bis"]

gloss-openers:
  about: What follows a range that only explains some of the values, as in "0-3 means low".
  phrases: ["=", means, is, are]

advice:
  about: Words that make a number an example or a recommendation.
  whole-phrases:
    [e.g, eg, example, examples, such as, like, recommend, recommended, suggest, suggested, typical, typically,
     usually, ideal, ideally, best, try, prefer, good, common, about, around, roughly, takes, take, for up to, 建议, 例如, 推荐]

other-subjects:
  about: Words before a number that make it a bound of something other than the value that is passed.
  whole-phrases: [each, chunks, batches, pieces, preview, shows, displays, waits, waiting, every]

result-verbs:
  about: Words before a number that make it a limit on the result.
  whole-phrases: [returns, yields, outputs]

alternative-links:
  about: Words between a limit and a higher one that holds in another case.
  phrases: [or, and, but]

requirements:
  about: Words that make a long clause one about the value that is passed.
  whole-phrases: [must, should, can, cannot, may, value, values, range, limit, allowed, accepts, default, defaults, maximum]

conditions:
  about: Words that make a bound or a default depend on something else.
  whole-phrases: [if, when, unless, otherwise, depending]

characters:
  about: Nouns that make a bound one on the length of a string.
  phrases: [characters, character, chars, char, letters, 个字符, 字符, 文字]

clause-openers:
  about: Words after a number that do not name what it counts.
  words: >
    and or per at in with inclusive default defaults where the a to max maximum but by from allowed each total range
    scale

default-openers:
  about: Phrases directly before a default.
  whole-phrases: [defaults to, default value is, "default value:", default is, "default:", default=, default =, default,
            falls back to]

default-closers:
  about: Phrases directly after a default.
  whole-phrases: [(default), by default, if omitted, when omitted, if not given, if not set, if not specified]

example-openers:
  about: Phrases directly before an example.
  whole-phrases: [e.g, eg, "ex:", for example, for instance, examples, example, such as, like, 例如, 示例]

negations:
  about: Words that deny the type or format after them.
  phrases: [not, not a, not as, not as a, never, no, do not, don't, instead of, instead of a, rather than, rather than a]

array-openers:
  about: How a description starts if the value is an array.
  phrases: [array of, an array of, optional array of, list of, a list of, optional list of]

separated-text:
  about: Phrases that say that one string holds several values.
  whole-phrases:
    [comma-separated, comma separated, comma-delimited, comma delimited, separated by commas, separated by comma,
     space-separated, space separated, pipe-separated, semicolon-separated]

json-text:
  about: Phrases that say that the value is JSON.
  whole-phrases:
    [json string, json-string, json-encoded, json encoded, json-formatted, json formatted, stringified, serialized as a string,
     serialized json, serialised json, json-serialized, json object, json array, json list, json dict,
     json dictionary, json map, json text, json body, json payload, json representation, json blob, as json,
     as a json, in json format, encoded as json, json 字符串, json字符串, json 문자열, json文字列]

one-or-many:
  about: Phrases that offer a single value as well as a list.
  whole-phrases: [or list of, or a list of, or array of, or an array of, string or array, string or list, single value or]

nulls:
  about: Phrases that ask the caller to pass `null`.
  whole-phrases: [set to null, set it to null, pass null, use null, send null, null to clear, null to ignore, null to remove,
            null to unset, set to `null`, pass `null`, use `null`]

date-only:
  about: A date without a time.
  whole-phrases: [yyyy-mm-dd]

with-time:
  about: The time that follows a date.
  whole-phrases: ["yyyy-mm-ddthh", "yyyy-mm-dd hh", "yyyy-mm-dd't'hh"]

local-dates:
  about: Dates in an order that the formats `date` and `date-time` refuse.
  whole-phrases: [dd/mm/yyyy, mm/dd/yyyy, dd-mm-yyyy, mm-dd-yyyy, dd.mm.yyyy, yyyy/mm/dd, yyyymmdd]

iso-text:
  about: A time as text.
  whole-phrases: [iso 8601, iso-8601, iso8601, rfc 3339, rfc3339]

booleans:
  about: Phrases that ask for a boolean.
  whole-phrases: [set to true, set to false, pass true, (boolean), (bool)]

integers:
  about: Phrases that ask for an integer.
  whole-phrases: [(integer), (int), must be an integer]

unix-time:
  about: A time as a number.
  whole-phrases: [unix timestamp, unix time, unix epoch, epoch seconds, epoch milliseconds, seconds since]

alternative-forms:
  about: Words that show that a description offers more than one notation.
  whole-phrases: [or, also, either]

notations:
  about: Words that name a format or a syntax, or say that the text is free.
  whole-phrases:
    [yyyy, yyyymmdd, yyyymm, yy, hh, iso, rfc, unix, epoch, utc offset, natural language,
     human-readable, plain english, free text, free-text, free-form, hex, hexadecimal, rgb, rgba, css, iana, olson,
     bcp, ietf, two-letter, three-letter, letter code, country code, international, regex, regular expression, glob,
     wildcard, substring, keyword, keywords, contains, containing, partial, prefix, matching, case-insensitive, syntax,
     jql, cql, kql, sql, odata, lucene, jmespath, jsonpath, jq, xpath, promql, logql, scim, returned by, returned from,
     from the, name]

as-array:
  about: Phrases that ask for an array anywhere in a description.
  whole-phrases: [as an array]

encoded-list-signs:
  about: Words that show how a string can hold the list that its description asks for.
  whole-phrases: [json, separated, comma, delimited, e.g, example]

list-openers:
  about: How a description starts if it asks for a list, whatever it offers later.
  phrases: [list, a list, array]

array-signs:
  about: Words that show that a description which says "comma-separated" also fits an array.
  whole-phrases: [array, each, or]

length-limits:
  about: Phrases directly before the greatest length of a string, besides `upper-bounds`.
  phrases: [under, fewer than, less than]
