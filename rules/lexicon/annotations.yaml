# Words that make `wrong-annotation` doubt what a verb seems to say. The verbs are in `actions.yaml`.

harmless:
  about: >-
    Words that show that a tool only previews a change (`delete_preview`), or only computes something and
    returns it (`create_chart`).
  words: >
    preview dry simulate simulation plan validate check estimate diff status history log logs suggest
    suggestion suggestions draft numbers integers sum chart diagram plot summary url link snippet string
    strings whitespace duplicates days hours minutes stopwords punctuation accents background guide docs
    instructions analyze analyse

disclaimers:
  about: Phrases by which a description may say that the tool changes nothing.
  phrases:
    - "read-only"
    - "read only"
    - "does not "
    - "doesn't "
    - "without "
    - "no side effect"
    - "never "
    - "nothing is "

not-disclaimers:
  about: Phrases that look like a disclaimer, but warn of a change, as "without asking" does.
  phrases: ["without ask"]

side-effects:
  about: Words by which a tool that reads says that it also changes something.
  words: >
    mark marks consume consumes download downloads cache caches credits generate generates execute executes
    run runs start starts trigger triggers launch launches initiate initiates

writing-code:
  about: Pieces of code by which a handler changes something. `fix` does not call such a tool read-only.
  phrases:
    [".post(", ".put(", ".patch(", ".delete(", ".post<", ".put<", ".patch<", ".delete<", '"POST"', "'POST'", '"PUT"',
     "'PUT'", '"PATCH"', "'PATCH'", '"DELETE"', "'DELETE'", "os.remove(", "unlink", "rmtree(", "mkdir", "makedirs(",
     ".write_text(", ".write_bytes(", "writeFile", "appendFile", ".commit(", ".save(", "INSERT INTO", "DELETE FROM"]

taken-things:
  about: Things that a tool with a reading verb may take or make, as in "Get a lock" or "List an item for sale".
  words: lock lease sale fresh notification

passive-openers:
  about: Words before the participle of a change that happens, as in "it will be marked as read".
  words: is are be gets
