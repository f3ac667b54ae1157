# shellcheck shell=bash
# What the Action's scripts share. They keep to bash 3.2, which macOS has.
set -euo pipefail

# say LEVEL TEXT: an annotation. The text may come from a user or a server, so it stays on its line.
say() {
  local text=${2//%/%25}
  text=${text//$'\r'/%0D}
  printf '::%s title=toolvet::%s\n' "$1" "${text//$'\n'/%0A}"
}

# is_true NAME VALUE: reads a yes-or-no input. Anything else ends the step, so that a typo switches nothing off.
is_true() {
  case $2 in
    true | True | TRUE) return 0 ;;
    false | False | FALSE | '') return 1 ;;
    *) say error "the input $1 must be true or false, and is: $2" && exit 2 ;;
  esac
}

# On Windows, jq ends its lines with a carriage return too.
query() {
  jq --raw-output "$@" | tr -d '\r'
}

event() {
  query "$1 // empty" "$GITHUB_EVENT_PATH"
}
