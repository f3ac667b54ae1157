name: toolvet
description: Lint, score and diff the tool definitions of an MCP server or an OpenAPI document.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files or folders, one on each line. By default the config's files, or else the whole folder.
  command:
    description: A stdio server to start and check. Quotes group words, and no shell runs it. The input paths then names its snapshot, for the diff.
  url:
    description: An HTTP server to check, in place of a command.
  bearer-env:
    description: The name of the environment variable that holds the token for the URL.
  sources:
    description: Globs of the server's source code, one on each line, which findings then point at.
  live:
    description: Whether to check the config's servers themselves, and not their snapshots.
    default: "false"
  working-directory:
    description: The folder to run in.
    default: .
  config:
    description: A config to use in place of the nearest toolvet.toml.
  target:
    description: The clients to check against, separated by commas.
  baseline:
    description: A baseline, so that only new findings fail.
  fail-on:
    description: The least severity that fails, one of error, warning and never.
  min-score:
    description: Fail if a server scores less.
  max-tokens:
    description: Fail if a server costs more.
  diff:
    description: Whether to compare a pull request with its base branch.
    default: "false"
  base:
    description: A revision to compare with, on any event. It implies diff.
  diff-fail-on:
    description: The least impact that fails, one of breaking, risky and never.
  max-score-drop:
    description: Fail if a server's score falls by more.
  accept:
    description: The fingerprints of intended changes, separated by commas or lines.
  sarif:
    description: Whether to upload the findings to code scanning. It needs the permission security-events write.
    default: "false"
  comment:
    description: Whether to keep one comment on the pull request. It needs the permission pull-requests write.
    default: "true"
  name:
    description: Tells this use from others, in the comment and in code scanning. By default the working directory.
  token:
    description: The token for the comment and the upload.
    default: ${{ github.token }}

outputs:
  score:
    description: From 0 to 100. Of several servers, the lowest.
    value: ${{ steps.check.outputs.score }}
  grade:
    description: The letter of that score.
    value: ${{ steps.check.outputs.grade }}
  tokens:
    description: The token cost of all servers.
    value: ${{ steps.check.outputs.tokens }}
  decision:
    description: One of safe, review and blocked. Empty if nothing was compared.
    value: ${{ steps.check.outputs.decision }}
  breaking:
    description: The number of breaking changes, accepted ones included. Empty if nothing was compared.
    value: ${{ steps.check.outputs.breaking }}
  exit-code:
    description: The exit code of the lint and the diff together.
    value: ${{ steps.check.outputs.exit-code }}
  reports:
    description: A folder with lint.json, lint.sarif, lint.md and lint.html, and after a diff, diff.json and diff.md.
    value: ${{ steps.check.outputs.reports }}

# Inputs reach the scripts only through the environment, and only the step that publishes has the token.
runs:
  using: composite
  steps:
    - name: Install toolvet
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - name: Check the tools
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_BEARER_ENV: ${{ inputs.bearer-env }}
        INPUT_SOURCES: ${{ inputs.sources }}
        INPUT_LIVE: ${{ inputs.live }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_DIFF_FAIL_ON: ${{ inputs.diff-fail-on }}
        INPUT_MAX_SCORE_DROP: ${{ inputs.max-score-drop }}
        INPUT_ACCEPT: ${{ inputs.accept }}
    - name: Publish the results
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/action/publish.sh"
      env:
        REPORTS: ${{ steps.check.outputs.reports }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_TOKEN: ${{ inputs.token }}
    - name: Apply the gate
      shell: bash
      run: exit "$EXIT_CODE"
      env:
        EXIT_CODE: ${{ steps.check.outputs.exit-code }}
