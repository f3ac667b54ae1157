id: short-description
category: description
severity: warning
points: 150
summary: A tool's description has too few words that inform.
why: >-
  Two words leave out what the tool returns and when it is the right one. Repeats, filler and
  sentences that much of the server shares are not counted, so padding does not help. A
  description that at least names its object costs an eighth of the points, and is `info` if it is
  a sentence of three words or more, two words that the name lacks, an API's summary, or adds to the name of a tool without parameters. A sentence is
  no excuse where most of the server's descriptions only repeat their names.
evidence:
  - "Anthropic ranks a detailed description as the main factor in tool use: https://platform.claude.com/docs/agents-and-tools/tool-use/define-tools"
options:
  min: {default: 3, about: The fewest different words that inform.}
yields-to: [placeholder-description, gibberish-description, filler-description]
help: Say what the tool does, what it returns, and when to choose it over the others.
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
