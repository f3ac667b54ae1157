id: short-description
category: description
severity: warning
points: 150
info-deducts: true
summary: A tool's description has too few informative words.
why: >-
  Two words cannot say what the tool returns and when to choose it. Repeated words, filler and sentences
  that many of the server's tools share are not counted, so padding does not help. If the description at
  least names the tool's object, the finding costs an eighth of the points. It is then only `info` if
  the description is a sentence of three words or more, has two words that the name lacks, is the
  summary of an API operation, or adds to the name of a tool without parameters. A sentence that only
  repeats the name stays a warning if most of the server's descriptions do the same. An `info` finding
  costs a few points if the description only repeats the name, and none otherwise. An operation is not
  reported if it has a sentence of five words, or a shorter one that gets or deletes one thing by its id.
evidence:
  - "Anthropic ranks a detailed description as the main factor in tool use: https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools"
options:
  min: {default: 3, about: The minimum number of different informative words.}
yields-to: [placeholder-description, gibberish-description, filler-description, generated-description]
help: Say what the tool does, what it returns, and when to choose it over the others.
reads: {}
weighs: {root: [properties]}
examples:
  invalid:
    - name: find_book
      description: Finds a book.
    - name: find_book
      description: Does stuff
    - name: find_book
      description: Finds a book. Finds a book. This tool is very useful.
    - name: find_book
      description: 查找
  valid:
    - name: find_book
      description: Search the catalogue by title.
    - name: get_time
      description: Returns the current time.
    - name: find_book
      description: 按书名查找图书
    - name: find_book
      description: Bibliothekskatalog durchsuchen
