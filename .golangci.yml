version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert]
formatters:
  enable: [gofmt]
