const PEERS = 'runtimes|cut|handoff|pane'

function forbid(name, from, to) {
  return { name, severity: 'error', from: { path: from }, to }
}

// Imports run one way: apps → watch → core → {runtimes, cut, history → control → handoff, pane} → transcript.
module.exports = {
  forbidden: [
    forbid('transcript-is-the-floor', '^packages/transcript/src', {
      path: '^(packages|apps)/',
      pathNot: '^packages/transcript/',
    }),
    forbid('peers-stand-alone', `^packages/(${PEERS})/src`, {
      path: '^(packages|apps)/',
      pathNot: '^packages/($1|transcript)/',
    }),
    forbid('control-looks-down', '^packages/control/src', {
      path: '^(packages|apps)/',
      pathNot: '^packages/(control|handoff|transcript)/',
    }),
    forbid('history-looks-down', '^packages/history/src', {
      path: '^(packages|apps)/',
      pathNot: '^packages/(history|control|transcript)/',
    }),
    forbid('launch-stands-alone', '^packages/launch/src', { path: '^packages/', pathNot: '^packages/launch/' }),
    forbid('core-looks-down', '^packages/core/src', { path: '^(apps|packages/watch)/' }),
    forbid('plugin-stands-alone', '^apps/plugin/', { path: '^packages/' }),
    forbid('apps-are-leaves', '^(packages|apps)/([^/]+)/src', {
      path: '^(apps|tools)/',
      pathNot: ['^apps/$2/', '^apps/timeline/src/index\\.ts$'],
    }),
    forbid('testkit-imports-no-sibling', '^packages/testkit/', { path: '^packages/', pathNot: '^packages/testkit/' }),
    forbid('testkit-is-for-tests', '^(apps|packages)/(?!testkit)[^/]+/src', { path: '^packages/testkit/' }),
    forbid('pure-packages', '^packages/(control|cut|handoff|pane)/src', { dependencyTypes: ['core'] }),
    forbid('through-the-index', '^((?:packages|apps)/[^/]+|tools)/src', {
      path: '^packages/[^/]+/src/',
      pathNot: ['^$1/', '^packages/[^/]+/src/(index|apps|gate|mod|watch)\\.ts$'],
    }),
    forbid('no-cycles', '', { circular: true }),
    forbid('no-unresolved', '', { couldNotResolve: true, pathNot: '^claude-code$' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(packages|apps)/[^/]+/(dist|test)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['forge-source', 'import', 'require', 'default'],
    },
  },
}
