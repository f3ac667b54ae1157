# Words by which the rules on OpenAPI operations judge media types, parameters and references to other operations.

binary-subtypes:
  about: A media type with one of these words after its slash holds bytes, as `application/octet-stream` does.
  words: >
    octet binary pdf zip gzip gz tar tgz bzip2 7z rar zstd msword excel powerpoint openxmlformats opendocument
    protobuf msgpack cbor avro parquet wasm dicom archive

credential-names:
  about: Whole names of a header or a cookie that holds a credential, in lower case and without separators.
  words: auth xauth authentication xauthentication cookie sessionid jsessionid phpsessid jwt xjwt

credential-key-kinds:
  about: Words that make a header or a query parameter that ends in "key" a credential, as in `X-App-Key`.
  words: api app application subscription functions auth access secret consumer developer

credential-token-kinds:
  about: Words that make a name that ends in "token" a credential, as in `access_token`.
  words: access auth authentication authorization api bearer oauth session security private jwt app

credential-talk:
  about: Phrases by which a description says that its `key` or `token` is the caller's credential.
  whole-phrases:
    [api key, api token, access token, auth token, authentication token, authorization token, application key,
     bearer, oauth, jwt, to authenticate, for authentication]

signing-in:
  about: Words in the name or the path of an operation whose job is to issue, check or store credentials.
  words: >
    token tokens key keys secret secrets credential credentials login logon signin logout oauth oauth2 auth
    authenticate authorize password

configured-scopes:
  about: Things that a server is usually set up for, so that a model does not look their ids up.
  words: account organization organisation org workspace tenant company enterprise subscription realm

general-searches:
  about: The last word in the path of an operation that finds things of any kind.
  words: typeahead autocomplete

operation-nouns:
  about: Words that show that the name or the title before them is that of a tool or an operation.
  words: tool operation endpoint api method call

calling-words:
  about: Words that tell the reader to call the operation that follows in the sentence.
  words: use using call calling invoke run poll via try

prerequisite-words:
  about: Words that show that a sentence is about a step that a call cannot do without.
  words: first beforehand obtain obtained returned retrieved poll

reading-advice:
  about: Phrases that show that a sentence only points at documentation.
  whole-phrases: [more information, more details, for details, learn more, read more, same as, similar to, see also]
