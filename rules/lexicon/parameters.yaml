# Words in the name or description of a parameter that show whether a model can tell what to pass.

plain-nouns:
  about: A name that ends in one of these words, or in its plural, says what to pass.
  words: >
    id uuid guid sid name title label description text message comment note content body summary subject query
    keyword term search question prompt instruction reason url uri link path filepath filename file directory
    dir folder root email phone username user login password token key secret owner repo repository org
    organization branch tag sha commit hash host hostname domain port ip address street city country zip
    postcode latitude longitude lat lon lng limit offset page cursor count number num index total quantity
    namespace sql command code pid author assignee slug version year month day age row col column line depth
    topic bucket table database project workspace channel isbn source destination company nickname emoji nonce
    signature identifier revision cell sheet formula field property symbol ticker timezone amount price bio
    nick string cwd metadata cc bcc recipient

plain-whole-names:
  about: More words that say what to pass if they are the whole name.
  words: q queries

comparisons:
  about: The fields of a range filter, which say what to pass without a description.
  words: gt gte lt lte eq ne

plain-openers:
  about: A name that starts with one of these words and goes on says what to pass, as `max_results` does.
  words: max min num per page number total is has include

measures:
  about: >-
    Quantities that need a unit or a format. A plain opener does not explain them: see `max_wait`.
  words: time timeout duration delay interval date age wait period ttl

units:
  about: Units of measurement. A number that has one in its name says what it counts.
  words: >
    ms msec millis milli millisecond ns us s sec secs second min mins minute hour hr day week month year byte
    kb mb gb px pixel percent pct meter metre km mile cent degree frame tick block epoch slot usd eur gbp

unit-endings:
  about: How the names of more units end, such as "nanoseconds".
  phrases: ["seconds"]

durations:
  about: A number whose name ends in one of these words is a length of time.
  words: timeout duration delay ttl interval

vague-names:
  about: A parameter whose name has only these words could hold anything.
  words: >
    data value val input arg argument param parameter option opt config setting payload obj object info thing
    stuff item misc other temp tmp var foo bar flag type kind mode str string kwarg

recipient-names:
  about: A name that is clear in a tool that sends email.
  phrases: ["to"]

email-fields:
  about: Parameters that show that a tool sends email.
  phrases: ["subject", "cc"]

operands:
  about: >-
    Beside a parameter with one of these names, a number with a one-letter name is an operand or a coordinate.
  phrases: ["x", "y", "a", "b", "x1", "y1"]

value-endings:
  about: How the name of the value ends in a pair of a key and a value.
  phrases: ["value", "Value"]

key-endings:
  about: How the name of the key ends in such a pair.
  phrases: ["key", "name", "field", "Key", "Name"]

free-form:
  about: >-
    Words that show that the keys of an object are the user's own, or follow a standard that a model knows.
  words: >
    any arbitrary custom free key pair map mapping dictionary dict json metadata header env variable label tag
    attribute property properties trait document record row value data argument parameter param schema
    manifest query filter body payload cookie item input flag

open-shapes:
  about: Phrases by which a description says that an object's keys are free, or defined elsewhere.
  whole-phrases: [key-value, key/value, key value, arbitrary, any, custom, spec, specification, schema, dsl, free-form]

programs:
  about: Names of a parameter that holds the code that the tool runs.
  words: sql statement script expression

confirmations:
  about: How the name of a parameter starts if the caller must pass it on purpose, whatever its default.
  phrases: ["confirm"]

identifiers:
  about: How the name of a parameter ends if it says which thing the tool acts on.
  words: id uuid guid key slug name number owner

payloads:
  about: How the name of a parameter ends if it holds what a tool stores or sends.
  words: title content text message body input filename

left-out-signs:
  about: Words that show that a parameter is optional on purpose.
  whole-phrases:
    [optional, optionally, default, defaults, omit, omitted, if, when, unless, either, or, current user, active, all,
     filter, alternative, instead, required for, only]

input-signs:
  about: Phrases by which a description shows that the caller chooses what the tool acts on.
  whole-phrases:
    [by id, by its id, by their id, by name, by its name, by key, by slug, by uuid, by email, by keyword, by title,
     by url, by path, a given, the given, specified, a specific, the provided id, matching a]

action-lists:
  about: Phrases that introduce the actions of a tool that has several.
  whole-phrases: ["actions:", "operations:", supported actions, supported operations, available actions, available operations]

dummies:
  about: Names of a parameter that is there only because some clients refuse a tool without any.
  words: random_string dummy unused noop no_param no_params _

verbs-with-input:
  about: Verbs in the name of a tool that nearly always takes arguments.
  words: >
    create add update edit modify delete remove search find lookup query send set write upload rename move manage
    convert translate calculate execute push post

indefinite-articles:
  about: Words that show that the object of a description's verb is one of many, in several languages.
  words: a an one un una uno ein eine einen um uma une

made-from-nothing:
  about: Words after such an article that name a result, and not an input.
  words: list lista liste random summary screenshot snapshot comprehensive complete full overview report new

non-json-names:
  about: A parameter whose name ends in one of these words names JSON, or a place of it, and does not hold it.
  words: path file filename url uri format output type mode jq filter selector expression query pointer id name

json-tooling:
  about: Words that show that a description which starts with "JSON" is not of JSON text.
  whole-phrases: [path, pointer, file, output, key, field, property, rpc, web token, expression, or]

document-names:
  about: A parameter whose name ends in one of these words may hold any document, of which JSON is one kind.
  words: body content text code source value

other-syntaxes:
  about: Formats that a description offers beside JSON.
  whole-phrases: [base64, json-pointer, json pointer, yaml, xml, csv, toml, plain text, markdown, or json, or a json, or as json]

writing-verbs:
  about: Verbs in the name of a tool that stores what it is given, under a name that may be taken.
  words: write save

contents:
  about: Names of a parameter that holds the whole content of a stored thing.
  words: content contents text source data properties

destinations:
  about: Words that make a path the place that a tool writes to.
  words: destination dest output out save

overwrite-semantics:
  about: Words that say what happens to a file that is already there.
  whole-phrases: [overwrite, overwrites, overwritten, overwriting, replace, replaces, replaced, exists, existing, exist, append]

field-lists:
  about: Names of a list that chooses what an update returns or touches, and is not stored.
  words: fields columns expand includes ids properties

update-semantics:
  about: Words that say what an update does to a value that is already there.
  whole-phrases:
    [replace, replaces, replaced, replacing, replacement, overwrite, overwrites, overwritten, append, appends, appended,
     add, adds, added, merge, merges, merged, remove, removes, removed, clear, clears, keep, kept, full list,
     complete list, complete set, full set, entire, must be provided]

wrappers:
  about: Names of an object that holds all the real parameters of a tool.
  words: params parameters request req input inputs args arguments payload body data

transport-headers:
  about: HTTP headers that the server's own code should set.
  words: accept user-agent user_agent content-type content-length cache-control accept-encoding api-version prefer

request-parts:
  about: The parts of an HTTP request, by which some generators group a tool's parameters.
  words: path query body headers pathparams queryparams requestbody

audit-fields:
  about: Fields of a stored record that only the server sets.
  words: created_at updated_at deleted_at created_by updated_by createdat updatedat

no-effect:
  about: Phrases by which a description says that its parameter does nothing in any call.
  whole-phrases: [no-op in, dummy parameter, accepted for compatibility, accepted but ignored, currently ignored, currently unused]

credentials:
  about: Names of a credential, in lower case and without separators.
  words: apikey accesstoken authtoken bearertoken apitoken apisecret clientsecret githubtoken privatekey

auth-words:
  about: Words that make a `token` a credential, and not a cursor or a coin.
  whole-phrases: [auth, authentication, authorization, bearer, login, session, jwt, access token, api token]

empty-objects:
  about: Phrases by which a description says that an object is meant to be empty.
  whole-phrases: [empty, "{}"]

object-plurals:
  about: Words by which a description says that the items of a list are objects.
  whole-phrases: [objects, dictionaries, dicts]

file-nouns:
  about: A parameter whose name ends in one of these words names a file.
  words: path file filename

moving-verbs:
  about: Verbs in the name of a tool whose destination is a file, whatever the parameter is called.
  phrases: [move, copy]

credential-nouns:
  about: Words in the name of a tool that manages credentials, and so has to be given one.
  phrases: [key, token, secret]

trade-terms:
  about: Vague names that have a known sense in many trades, as `kind` has in Kubernetes.
  phrases: [kind]
