# Save as .github/precedent.yml, in a repository or in its owner's .github
# repository. Every key is optional; docs/configuration.md describes them.
# Check a file with: precedent validate .github/precedent.yml

mode: review # comment (the default), review, shadow or off

labels:
  deny: ["kind/enhancement", "os/*"]
  on_diagnose: [known-issue]
  on_ask: [needs-info]

ignore:
  authors: [release-robot]
  labels: [internal]
  titles: ['^\[QA\]']

sources:
  - k3s-io/k3s

products:
  - name: harbour
    involves: [k3s]
    version: {prefix: v}
    ask:
      version: harbour version
      logs: journalctl -u harbour --no-pager -n 200

noise:
  - waiting for the tide table

playbook:
  - id: harbour-berth-lock
    title: A berth stays locked after a power cut
    products: [harbour]
    signatures: ["berth lock is held by a process that does not exist"]
    cause: The lock file outlived the process that made it.
    remedy: Stop the service, run `harbour unlock`, and start it again.
    fixed_in: [v2.3.1]
    labels: [storage]
