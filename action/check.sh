#!/usr/bin/env bash
# Runs the lint and the diff, and sets the outputs. A later step applies the gate, once the results are out.
# shellcheck source=action/common.sh
source "$GITHUB_ACTION_PATH/action/common.sh"

reports=$(mktemp -d "$RUNNER_TEMP/toolvet.XXXXXX")
arguments=()

# option NAME VALUE: leaves out an empty one, so that the config decides.
option() {
  [ -z "$2" ] || arguments+=("--$1=$2")
}

# What names a live server, which must come last.
server=()
! is_true live "$INPUT_LIVE" || server+=(--live)
[ -z "$INPUT_URL" ] || server+=("--url=$INPUT_URL")
if [ -n "${INPUT_COMMAND//[[:space:]]/}" ]; then
  # xargs splits at spaces and honours quotes, and expands nothing.
  if ! tr -d '\r' <<<"$INPUT_COMMAND" | xargs printf '%s\0' -- >"$reports/command"; then
    say error "the input command has a quote that is not closed"
    exit 2
  fi
  while IFS= read -r -d '' word; do server+=("$word"); done <"$reports/command"
  rm "$reports/command"
fi

start_arguments() {
  arguments=(--ci "--report=json=$reports/$1.json" "--report=markdown=$reports/$1.md")
  option config "$INPUT_CONFIG"
  option target "$INPUT_TARGET"
  option bearer-env "$INPUT_BEARER_ENV"
  local path
  while read -r path; do option sources "$path"; done <<<"${INPUT_SOURCES//$'\r'/}"
  # Beside a live server, the paths are only the old side of the diff.
  [ "$1" = diff ] || [ ${#server[@]} = 0 ] || return 0
  while read -r path; do
    case $path in
      '') ;;
      -*) arguments+=("./$path") ;;
      *) arguments+=("$path") ;;
    esac
  done <<<"${INPUT_PATHS//$'\r'/}"
}

pull_request_head=$(event .pull_request.head.sha)

# Prints the first parent if the commit that is checked out merges the pull request.
merged_base() {
  local parents
  parents=$(git cat-file commit HEAD 2>/dev/null | sed -n '1,/^$/s/^parent //p' | tr '\n' ' ')
  [ "${parents#* }" = "$pull_request_head " ] && echo "${parents%% *}"
}

# GitHub checks out a merge of the pull request. Its first parent is the base that was really merged, and may be
# newer than the one in the event. Any other commit is compared with its fork point, or what the base has gained
# since would seem to have been removed.
pull_request_base() {
  local base depth
  merged_base && return
  base=$(event .pull_request.base.sha)
  for depth in 50 5000; do
    git merge-base HEAD "$base" 2>/dev/null && return
    fetch "$depth" "$base" "$(git rev-parse HEAD)" || return 1
  done
  git merge-base HEAD "$base"
}

# fetch DEPTH REVISION...: a full clone stays one, for the steps that follow.
fetch() {
  local options=(--quiet --no-tags)
  [ "$(git rev-parse --is-shallow-repository)" = false ] || options+=("--depth=$1")
  git fetch "${options[@]}" --end-of-options origin "${@:2}" >&2
}

# Prints a name for the revision that this clone knows, fetching it if need be.
obtain() {
  local name
  for name in "$1" "origin/$1"; do
    if git rev-parse --quiet --verify --end-of-options "$name^{commit}" >/dev/null; then
      echo "$name"
      return
    fi
  done
  # The first push of a branch has zeros for what came before, which toolvet reads as no base.
  if [[ $1 != *[!0]* ]]; then
    echo "$1"
  elif [[ $1 != *:* ]] && fetch 1 "${1#origin/}"; then
    git rev-parse FETCH_HEAD
  else
    return 1
  fi
}

if [ -n "$pull_request_head" ] && head=$(git rev-parse --quiet --verify HEAD 2>/dev/null) &&
  [ "$head" != "$pull_request_head" ] && ! merged_base >/dev/null; then
  say warning "the commit that is checked out is neither the pull request nor its merge, so the results are not about it"
fi

base=$INPUT_BASE
wants_diff=true
if ! is_true diff "$INPUT_DIFF" || [ -n "$base" ]; then
  [ -n "$base" ] || wants_diff=false
elif [ -n "$pull_request_head" ]; then
  base=$(pull_request_base) || base=
else
  base=$(event .merge_group.base_sha)
  [ -n "$base" ] || { wants_diff=false && echo "This event has no base branch, so nothing is compared. The input base names one."; }
fi

start_arguments lint
option report "sarif=$reports/lint.sarif"
option report "html=$reports/lint.html"
option baseline "$INPUT_BASELINE"
option fail-on "$INPUT_FAIL_ON"
option min-score "$INPUT_MIN_SCORE"
option max-tokens "$INPUT_MAX_TOKENS"
lint_code=0
toolvet lint "${arguments[@]}" ${server[@]+"${server[@]}"} || lint_code=$?
[ -f "$reports/lint.md" ] || printf '## toolvet lint: could not run\n\nThe log of the job says why.\n' >"$reports/lint.md"

diff_code=0
if $wants_diff; then
  if [ -n "$base" ] && revision=$(obtain "$base"); then
    start_arguments diff
    option against "$revision"
    option fail-on "$INPUT_DIFF_FAIL_ON"
    option max-score-drop "$INPUT_MAX_SCORE_DROP"
    option accept "$(tr -s '[:space:]' , <<<"$INPUT_ACCEPT")"
    toolvet diff --allow-missing-base "${arguments[@]}" ${server[@]+"${server[@]}"} || diff_code=$?
    # Otherwise the pull request that repairs a broken file could never be merged.
    # shellcheck disable=SC2016
    if [ -f "$reports/diff.json" ] && [ "$(query --arg old "$revision:" \
      '.errors != [] and all(.errors[]; .file | startswith($old))' "$reports/diff.json")" = true ]; then
      say warning "the base has tools that cannot be used, so only the others were compared"
      diff_code=$(query 'if .failures == [] then 0 else 1 end' "$reports/diff.json")
    fi
  else
    say error "the base ${base:-of the pull request} is not in the clone and could not be fetched; check out with fetch-depth: 0"
    diff_code=2
  fi
  [ -f "$reports/diff.md" ] || printf '## Tool changes: could not compare\n\nThe log of the job says why.\n' >"$reports/diff.md"
fi

# As in toolvet, 2 outranks 3, and 3 outranks 1. Any other code is a crash.
case "$lint_code$diff_code" in
  00) code=0 ;;
  01 | 10 | 11) code=1 ;;
  [013][013]) code=3 ;;
  *) code=2 ;;
esac

{
  echo "reports=$reports"
  echo "exit-code=$code"
  if [ -f "$reports/lint.json" ]; then
    query 'select(.errors == []) | .servers
      | (min_by(.score) | "score=\(.score)", "grade=\(.grade)"), "tokens=\(map(.tokens) | add)"' "$reports/lint.json"
  fi
  if [ -f "$reports/diff.json" ]; then
    query 'select(.servers != []) | "decision=\(.decision)", "breaking=\(.changes | map(select(.impact == "breaking")) | length)"' "$reports/diff.json"
  fi
} >>"$GITHUB_OUTPUT"
