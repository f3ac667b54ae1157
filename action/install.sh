#!/usr/bin/env bash
# Makes sure that toolvet is on the PATH. If it is not installed, this script downloads the release that the Action is
# pinned to. If there is no such release, it builds toolvet from source.
# shellcheck source=action/common.sh
source "$GITHUB_ACTION_PATH/action/common.sh"

if command -v toolvet >/dev/null; then
  echo "Using the installed $(toolvet --version)."
  exit 0
fi

home=$(mktemp -d "$RUNNER_TEMP/toolvet-install.XXXXXX")
mkdir "$home/bin"
cd "$home"

# This must match the names that the release workflow gives its archives.
archive=toolvet-$RUNNER_OS-$RUNNER_ARCH.tar.gz
repository=$GITHUB_SERVER_URL/$ACTION_REPOSITORY
tag=v$(sed -n '/^version = /{s/[^"]*"\([^"]*\)".*/\1/p;q;}' "$GITHUB_ACTION_PATH/Cargo.toml")

download() {
  curl --fail --silent --show-error --location --retry 2 --max-time 120 --output "$1" \
    "$repository/releases/download/$tag/$1"
}

must_download() {
  if ! download "$1"; then
    say error "$1 of $tag could not be downloaded"
    exit 2
  fi
}

# Whether the release was built from the commit that the Action is pinned to. A tag can be moved after its release.
is_released() {
  local commit=$ACTION_REF
  if [ "$ACTION_REF" = "$tag" ]; then
    # For an annotated tag, the second line has the commit.
    commit=$(GIT_TERMINAL_PROMPT=0 git ls-remote "$repository" "refs/tags/$tag" "refs/tags/$tag^{}" |
      tail -n 1 | cut -f 1)
  fi
  [[ $commit =~ ^[0-9a-f]{40}$ ]] && download COMMIT && [ "$(cat COMMIT)" = "$commit" ]
}

if is_released && must_download SHA256SUMS && grep --quiet --fixed-strings "  $archive" SHA256SUMS; then
  must_download "$archive"
  found=$(openssl dgst -sha256 -r "$archive" | cut -c1-64)
  if ! grep --quiet --fixed-strings --line-regexp "$found  $archive" SHA256SUMS; then
    say error "$archive of $tag does not have the checksum that the release lists"
    exit 2
  fi
  tar -xzf "$archive" -C bin
elif command -v cargo >/dev/null; then
  echo "There is no release for this revision and runner, so toolvet is built from source."
  cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$home"
else
  say error "there is no release for this revision and runner, and no Rust to build one; install toolvet in an earlier step"
  exit 2
fi
echo "$home/bin" >>"$GITHUB_PATH"
