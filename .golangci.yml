version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nakedret
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    # A package imports only those below it: cmd, server, app, matcher, indexer, kb.
    depguard:
      rules:
        kb:
          files: ["${config-path}/kb/**"]
          deny:
            - { pkg: precedent/indexer, desc: it is a higher layer }
            - { pkg: precedent/matcher, desc: it is a higher layer }
            - { pkg: precedent/app, desc: it is a higher layer }
            - { pkg: precedent/server, desc: it is a higher layer }
        indexer:
          files: ["${config-path}/indexer/**"]
          deny:
            - { pkg: precedent/matcher, desc: it is a higher layer }
            - { pkg: precedent/app, desc: it is a higher layer }
            - { pkg: precedent/server, desc: it is a higher layer }
        matcher:
          files: ["${config-path}/matcher/**"]
          deny:
            - { pkg: precedent/app, desc: it is a higher layer }
            - { pkg: precedent/server, desc: it is a higher layer }
            - { pkg: net/http, desc: a diagnosis calls no outside service }
        app:
          files: ["${config-path}/app/**"]
          deny:
            - { pkg: precedent/server, desc: it is a higher layer }
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [precedent]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
