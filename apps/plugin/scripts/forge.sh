#!/bin/sh
# Runs the forge that lies beside forge-hook, since other programs go by that name too. What it prints is the whole
# result: the client shows nothing of a command that fails.
if hook=$(command -v forge-hook); then
  "$(dirname "$hook")/forge" "$@" 2>&1
else
  cat "$(dirname "$0")/missing.txt"
fi
exit 0
