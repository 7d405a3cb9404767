version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable: [bodyclose, errorlint, forbidigo, nilerr, nolintlint, unconvert, unparam]
  settings:
    forbidigo:
      forbid:
        - pattern: ^os\.(Open|ReadFile)$
          msg: use package disk's, which waits for a file that is being replaced on Windows
  exclusions:
    rules:
      - linters: [forbidigo]
        path: (_test\.go$|^bench/|^tools/|^examples/|/testkit/)
    # Closing a file that was only read, and printing, have no error worth handling.
    presets: [std-error-handling]
issues:
  max-same-issues: 0
formatters:
  enable: [gofmt]
