# The hooks pass no file names, because toolvet finds its own inputs. A list of the changed files would include
# package.json, would hold only part of a server that has one file for each tool, and would omit deleted files.
- id: toolvet
  name: toolvet
  description: Lint the tool definitions, with the toolvet of this repository's revision.
  entry: toolvet lint
  # pip takes a release's wheel, or else builds with Cargo.lock. pre-commit's `language: rust` does neither.
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-system
  name: toolvet
  description: Lint the tool definitions, with the toolvet that is on the PATH.
  entry: toolvet lint
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-snapshot
  name: toolvet snapshot
  description: Fail if a live server's snapshot is stale, with the toolvet of this repository's revision.
  entry: toolvet snapshot --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: toolvet-snapshot-system
  name: toolvet snapshot
  description: Fail if a live server's snapshot is stale, with the toolvet that is on the PATH.
  entry: toolvet snapshot --check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
