#!/usr/bin/env bash
# For scripts to source: a scratch folder to work in, and a server there that ends with the script.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=${ARENA_BIN:-$root/build/bin}:$PATH
scratch=$(mktemp -d)
cd "$scratch" || exit
export XDG_CONFIG_HOME=$scratch

clean_up() {
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -r "$scratch"
}
trap clean_up EXIT

fail() {
  echo "$*" >&2
  exit 1
}

# Usage: await SECONDS COMMAND...
await() {
  local until=$((SECONDS + $1))
  shift
  until "$@"; do
    ((SECONDS < until)) || fail "it never happened: $*"
    sleep 0.05
  done
}

# Takes arena-server's flags, and sets `server` to its process and `address` to where it listens.
start_server() {
  : >server.out
  ARENA_LISTEN=127.0.0.1:0 arena-server --data data "$@" >server.out 2>>server.log &
  server=$!
  await 300 listens
}

listens() {
  kill -0 "$server" 2>/dev/null || fail "$(cat server.log)"
  address=$(sed -n 's/^listening on //p' server.out)
  [ -n "$address" ]
}

stop_server() {
  kill "$server"
  wait "$server"
}

fetch() { curl --silent --show-error --fail --noproxy '*' "$@"; }

# Usage: metric NAME
metric() { fetch "http://$address/metrics" | awk -v name="$1" '$1 == name { print $2 }'; }

# Usage: timed TEXT COMMAND...
timed() {
  local text=$1 start=$EPOCHREALTIME
  shift
  "$@" >/dev/null
  awk -v text="$text" -v start="$start" -v now="$EPOCHREALTIME" \
    'BEGIN { printf "%s: %.3f s\n", text, now - start }'
}
