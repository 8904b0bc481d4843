packages:
  - packages/*
  - packages/testkit/clients
  - apps/*
  - tests
  - tools

# Their binaries ship inside the packages, so no install script needs to run.
ignoredBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - esbuild
