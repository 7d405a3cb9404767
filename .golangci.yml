version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable: [bodyclose, errorlint, nilerr, nolintlint, unconvert, unparam]
  exclusions:
    # Closing a file that was only read, and printing, have no error worth handling.
    presets: [std-error-handling]
issues:
  max-same-issues: 0
formatters:
  enable: [gofmt]
