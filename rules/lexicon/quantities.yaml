# The words by which a numeric parameter's name shows what it measures, and the phrases by which a description gives
# the unit. A name counts by its last word, also in the plural.

lengths:
  about: Names of a length or a coordinate.
  words: width height radius distance x y z thickness margin padding spacing altitude elevation left

length-units:
  about: Units of length.
  whole-phrases:
    [pixel, pixels, px, point, points, pt, dp, emu, emus, inch, inches, mm, cm, km, meter, meters, metre, metres,
     kilometer, kilometers, kilometre, kilometres, mile, miles, feet, foot, unit, units, percent, degrees, columns,
     rows, characters, cells, blocks, screen, viewport]

amounts:
  about: Names of an amount of money.
  words: amount price cost budget fee salary tip

currencies:
  about: Phrases that say in what an amount is counted.
  whole-phrases:
    [currency, cent, cents, minor, dollar, dollars, usd, eur, euro, euros, gbp, aed, inr, unit, units, token, tokens,
     wei, eth, ether, sol, sats, satoshis, lamports, usdc, credits, decimal, micros, pixels, "$", "€", "£"]

measurements:
  about: Names of other physical quantities.
  words: weight speed velocity angle rotation memory bandwidth bitrate

measurement-units:
  about: Units of those quantities.
  whole-phrases:
    [kg, gram, grams, kilograms, lb, lbs, pounds, mph, kph, knots, per second, per hour, degree, degrees, radians,
     byte, bytes, kb, mb, gb, mib, gib, megabytes, kbps, mbps, percent, multiplier, factor, relative, unit, units]

instants:
  about: Names of a time. `ambiguous-parameter` checks the names of a duration.
  words: time timestamp date since until wait

time-units:
  about: Units of time.
  whole-phrases:
    [ms, sec, second, seconds, millis, milliseconds, microseconds, nanoseconds, minute, minutes, hour, hours, day,
     days, beats, frames]

scales:
  about: Names of a number that means something only on a known scale.
  words: priority rating opacity threshold quality volume brightness confidence progress severity

scale-signs:
  about: Phrases that give a scale.
  whole-phrases: [percent, percentage, fraction, higher, lower, highest, lowest, scale]

indexes:
  about: Names of a position in a sequence.
  words: index idx position line row column col

index-bases:
  about: Phrases that say where counting starts.
  whole-phrases: [0-based, 1-based, zero-based, one-based, 0-indexed, 1-indexed, zero-indexed, from 0, from 1, at 0, at 1, returned by]

counts:
  about: Phrases that make a number a count, which needs no unit.
  whole-phrases: [number of, how many, count of]

unit-parameters:
  about: Part of the name of a parameter that gives the unit of the parameters beside it.
  phrases: [unit, currency, frequency]

text-units:
  about: Units of text. A limit in one of them is not a limit on the number of items.
  words: word token line sentence level

special-values:
  about: Phrases that show that a value outside the stated range has a meaning of its own.
  whole-phrases: [unlimited, no limit, disable, disables, for all, "-1", "0 for", "0 to", "0 means", "0 =", or 0, use 0]

whole-numbers:
  about: Names of a count, a position or an id.
  words: >
    limit count page offset skip index idx line column row depth id number num port pid result record item retry
    retries attempt replica year month seed token iteration entries adult children infant guest passenger
    revision milestone period k n top uid days weeks head tail priority

whole-number-openers:
  about: How the name of a count starts.
  words: num n

sized-batches:
  about: Words that make `size` a count, as in `page_size`.
  words: page batch chunk sample

fraction-signs:
  about: Words that show that such a number may have a fraction after all.
  words: >
    price amount credit spend spending cost budget usd rate ratio percent percentage coordinate position pixel px x y z
    second time hour minute inch meter metre mm cm volume zoom confidence threshold decimal float fraction fractional
    distance margin value dimension unit

counts-or-measures:
  about: Those of `whole-numbers` that also name measurements, such as a refractive index.
  words: limit index offset depth period priority

measured:
  about: Words that make a `limit`, an `offset` or an `index` a measurement and not a count.
  words: dollar euro spending speed temperature weight voltage angle vertical horizontal integral

page-sizes:
  about: Names of a page size, in lower case and without separators.
  words: >
    limit pagesize perpage pagelimit maxresults numresults nresults resultlimit maxitems maxrecords maxrows maxcount
    maxentries topk topn take hitsperpage resultsperpage itemsperpage

page-positions:
  about: A parameter whose name has one of these words reaches further results.
  words: offset page cursor skip start starting after before next token continuation from since until marker last p

growing-collections:
  about: Things that pile up as a service is used, so that a list of them all can be very long.
  words: >
    execution run job log event message order transaction payment invoice issue ticket record file document commit
    comment post customer contact product task workflow email item entry entries history activity activities icon
    prediction alert incident note page deployment pod resource object row user
    member replies result conversation thread trace span asset image video paper article

size-words:
  about: A parameter whose name has one of these words caps the size of a result.
  words: max limit size count num top depth length tail head lines rows results

whole-things:
  about: Phrases by which a description promises a result of any size.
  whole-phrases: [the entire, the whole, fetch entire, recursive, recursively, full log, all lines, logs, console output,
            full text, full payload, dump]

paging-claims:
  about: Phrases by which a description says that its results come in pages.
  whole-phrases: [paginated, with pagination, supports pagination, next page]

paging-handled:
  about: Phrases that show that the caller need not page.
  whole-phrases: [automatic, automatically, auto-paginated, internally, all pages, not paginated, recent, latest, top, first]

wide-ids:
  about: Words that show that an id can pass 2^53.
  whole-phrases: [snowflake, 64-bit, 64 bit, int64, uint64, bigint, tweet, discord]
