#!/bin/sh
# Runs the forge that lies beside forge-hook, since other programs go by that name too, else the one in this plugin's
# own package. What it prints is the whole result: the client shows nothing of a command that fails.
here=$(dirname "$0")
if hook=$(command -v forge-hook); then
  "$(dirname "$hook")/forge" "$@" 2>&1
elif [ -f "$here/../../cli/dist/forge.cjs" ] && command -v node >/dev/null; then
  node "$here/../../cli/dist/forge.cjs" "$@" 2>&1
else
  cat "$here/missing.txt"
fi
exit 0
