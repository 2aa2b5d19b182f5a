openapi: 3.0.3
info:
  title: Precedent
  version: "1"
  description: Search resolved cases, and diagnose a report against them. No call changes anything.
  license: {name: Apache-2.0}
servers:
  - url: /api/v1
security:
  - github: []
paths:
  /search:
    get:
      operationId: search
      summary: Search threads
      parameters:
        - name: q
          in: query
          description: Words, "phrases", an error or a log, with qualifiers such as label:bug. Empty lists every thread.
          schema: {type: string}
        - name: sort
          in: query
          schema: {type: string, enum: [best, newest, oldest], default: best}
        - name: page
          in: query
          schema: {type: integer, minimum: 1, default: 1}
      responses:
        "200":
          description: One page of hits, and counts over all of them.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Results"}
        default: {$ref: "#/components/responses/Error"}
  /cases/{owner}/{name}/{number}:
    get:
      operationId: getCase
      summary: Get what a thread came to
      parameters:
        - {name: owner, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
        - {name: number, in: path, required: true, schema: {type: integer}}
      responses:
        "200":
          description: The case.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Case"}
        default: {$ref: "#/components/responses/Error"}
  /diagnose:
    post:
      operationId: diagnose
      summary: Diagnose a report, without storing or posting anything
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              description: Either issue, or a title or a body.
              properties:
                issue: {type: string, description: "A thread: owner/name#12, or its address. One that is not stored is fetched with the caller's token."}
                title: {type: string}
                body: {type: string, description: Markdown or a bare log.}
                repo: {type: string, description: "owner/name, whose settings and labels apply."}
      responses:
        "200":
          description: The diagnosis.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Diagnosis"}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    github:
      type: http
      scheme: bearer
      description: A GitHub personal access token, or a user token of the App. A local server needs none.
  responses:
    Error:
      description: 400 malformed, 401 no valid token, 403 closed, 404 absent or not visible, 413 too large, 429 too fast, 502 GitHub is unreachable.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            required: [error]
            properties:
              error: {type: string}
  schemas:
    Ref: {type: string, example: "acme/ferry#12"}
    Kind: {type: string, enum: [issue, pull, discussion]}
    Time: {type: string, format: date-time}
    Strings: {type: array, items: {type: string}}
    Confidence: {type: number, minimum: 0, maximum: 1}
    Resolution:
      type: object
      additionalProperties: false
      required: [kind]
      properties:
        kind: {type: string, enum: [fixed, confirmed, suggested, none]}
        text: {type: string, description: "Markdown, in its author's words."}
        url: {type: string}
        author: {type: string}
        trusted: {type: boolean, description: A maintainer wrote or endorsed it.}
        corrected: {type: boolean, description: A maintainer chose it.}
    Versions:
      type: array
      items:
        type: object
        additionalProperties: false
        required: [product, version]
        properties:
          product: {type: string}
          version: {type: string}
          role: {type: string}
    Environment:
      type: object
      additionalProperties: false
      properties:
        os: {type: string}
        os_version: {type: string}
        kernel: {type: string}
        arch: {type: string}
        runtime: {type: string}
        cgroups: {type: string}
        filesystem: {type: string}
        memory: {type: string}
        cni: {type: string}
        datastore: {type: string}
        air_gap: {type: boolean}
    Snippet:
      type: array
      description: One line of plain text, never HTML, cut where matches begin and end.
      items:
        type: object
        additionalProperties: false
        required: [text]
        properties:
          text: {type: string}
          match: {type: boolean}
    Results:
      type: object
      additionalProperties: false
      required: [query, total, page, pages, hits, facets]
      properties:
        query: {type: string, description: "The query, with a long log cut to its errors. It gives the same results."}
        total: {type: integer}
        page: {type: integer}
        pages: {type: integer}
        hits: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        facets: {type: array, items: {$ref: "#/components/schemas/Facet"}}
        errors: {$ref: "#/components/schemas/Strings"}
    Hit:
      type: object
      additionalProperties: false
      required: [ref, kind, url, title, state, created_at, comments, resolution, heading]
      properties:
        ref: {$ref: "#/components/schemas/Ref"}
        kind: {$ref: "#/components/schemas/Kind"}
        url: {type: string}
        title: {type: string}
        state: {type: string, enum: [open, closed, merged]}
        labels: {$ref: "#/components/schemas/Strings"}
        created_at: {$ref: "#/components/schemas/Time"}
        comments: {type: integer}
        resolution: {$ref: "#/components/schemas/Resolution"}
        fixed_in: {$ref: "#/components/schemas/Strings"}
        hidden: {type: boolean}
        heading: {$ref: "#/components/schemas/Snippet"}
        excerpt: {$ref: "#/components/schemas/Snippet"}
        answer: {$ref: "#/components/schemas/Snippet"}
    Facet:
      type: object
      additionalProperties: false
      required: [name, values]
      properties:
        name: {type: string}
        values:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [value, count, qualifier, selected, query]
            properties:
              value: {type: string}
              count: {type: integer}
              qualifier: {type: string}
              selected: {type: boolean}
              query: {type: string, description: "The query with the qualifier added, or taken out if selected."}
    Thread:
      type: object
      additionalProperties: false
      required: [ref, title, created_at]
      properties:
        ref: {$ref: "#/components/schemas/Ref"}
        kind: {$ref: "#/components/schemas/Kind"}
        title: {type: string}
        url: {type: string}
        closed: {type: boolean}
        created_at: {$ref: "#/components/schemas/Time"}
    Threads: {type: array, items: {$ref: "#/components/schemas/Thread"}}
    Case:
      type: object
      additionalProperties: false
      required: [ref, kind, title, url, closed, created_at, hidden, body, resolution, environment, recurrences]
      properties:
        ref: {$ref: "#/components/schemas/Ref"}
        kind: {$ref: "#/components/schemas/Kind"}
        title: {type: string}
        url: {type: string}
        closed: {type: boolean}
        created_at: {$ref: "#/components/schemas/Time"}
        canonical: {$ref: "#/components/schemas/Thread"}
        hidden: {type: boolean, description: A maintainer keeps it from being suggested.}
        labels: {$ref: "#/components/schemas/Strings"}
        body: {type: string}
        resolution: {$ref: "#/components/schemas/Resolution"}
        fixed_in: {$ref: "#/components/schemas/Strings"}
        fixes: {$ref: "#/components/schemas/Threads"}
        duplicates: {$ref: "#/components/schemas/Threads"}
        errors: {$ref: "#/components/schemas/Strings"}
        versions: {$ref: "#/components/schemas/Versions"}
        environment: {$ref: "#/components/schemas/Environment"}
        similar: {type: array, items: {$ref: "#/components/schemas/Match"}}
        recurrences:
          type: object
          additionalProperties: false
          required: [total, months, latest]
          properties:
            total: {type: integer}
            latest: {$ref: "#/components/schemas/Threads"}
            months:
              type: array
              items:
                type: object
                additionalProperties: false
                required: [start, reports]
                properties:
                  start: {$ref: "#/components/schemas/Time"}
                  reports: {type: integer}
    Match:
      type: object
      additionalProperties: false
      required: [ref, title, confidence, shown]
      properties:
        ref: {type: string, description: "owner/name#12 or playbook:ID"}
        title: {type: string}
        url: {type: string}
        rank: {type: integer, description: "A case's place by score, from 1. Matches that are shown are listed first."}
        confidence: {$ref: "#/components/schemas/Confidence"}
        shown: {type: boolean, description: The comment links it.}
        evidence: {type: string}
        objection: {type: string}
        fixed_in: {$ref: "#/components/schemas/Strings"}
        resolution: {$ref: "#/components/schemas/Resolution"}
        reasons:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [feature, value, points]
            properties:
              feature: {type: string}
              value: {type: number}
              points: {type: number}
    Diagnosis:
      type: object
      additionalProperties: false
      required: [action, reason, kind, versions, environment, errors, matches, labels, label_scores, missing, comment]
      properties:
        number: {type: integer}
        action: {type: string, enum: [diagnose, related, ask, silent]}
        reason: {type: string}
        kind: {type: string, description: "What sort of post it is: problem, question, feature and so on."}
        versions: {$ref: "#/components/schemas/Versions"}
        environment: {$ref: "#/components/schemas/Environment"}
        errors: {$ref: "#/components/schemas/Strings"}
        truncated: {type: boolean, description: The report was read only in part.}
        matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
        labels: {$ref: "#/components/schemas/Strings"}
        label_scores:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, confidence]
            properties:
              name: {type: string}
              confidence: {$ref: "#/components/schemas/Confidence"}
        missing: {$ref: "#/components/schemas/Strings"}
        comment: {type: string, description: Markdown; empty when silent.}
