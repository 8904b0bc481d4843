#!/bin/sh
# Runs the installed hook. Without one, it says once how to get it, and otherwise stays out of the way.
if command -v forge-hook >/dev/null 2>&1; then
  forge-hook claude --plugin 2>/dev/null
elif [ "$1" = start ] && [ -n "$CLAUDE_PLUGIN_DATA" ] && [ "${CLAUDE_CODE_ENTRYPOINT#sdk}" = "$CLAUDE_CODE_ENTRYPOINT" ]; then
  # A desktop app may have no forge-hook on its PATH and yet run it from the settings.
  grep -qs '# forge-reload' "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json" "$CLAUDE_PROJECT_DIR/.claude/settings.json" && exit 0
  mkdir -p "$CLAUDE_PLUGIN_DATA" 2>/dev/null && mkdir "$CLAUDE_PLUGIN_DATA/told-how-to-install" 2>/dev/null &&
    printf '{"systemMessage":"%s"}\n' "$(cat "$CLAUDE_PLUGIN_ROOT/scripts/missing.txt")"
fi
exit 0
