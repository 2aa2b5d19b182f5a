# Pulling and importing images, and containerd's configuration.
# docs/playbook.md explains the fields.

- id: registry-unreachable
  title: The node cannot reach the registry
  products: [k3s, k3d, rke2]
  signatures:
    - failed to get sandbox image
  when:
    line: [timeout, deadline exceeded, connection refused, connection reset, lookup, no such host, network is unreachable, no route to host]
    none:
      - line: ["x509:", toomanyrequests, rate limit, "429 Too"]
      - product: [k3d]
        text: [colima]
        line: [lookup]
  # With a tarball or a mirror in place, the question is why the node went past it.
  sure_when:
    none:
      - text_matches: 'agent/images|airgap-images|rke2-images|\bmirrors:'
  cause: >-
    Without the pause image no pod can start. DNS, a corporate or national firewall, or missing or wrong
    proxy settings are in the way.
  check: >-
    On the node, run `curl -v https://registry-1.docker.io/v2/` (or your own registry). Any HTTP
    answer, even 401, shows that it is reachable.
  remedy: >-
    Restore access, put the proxy variables in the service's environment file, or configure a mirror
    in `/etc/rancher/{product}/registries.yaml`. An air-gapped node needs the release's image tarball
    instead.
  ask:
    - what: containerd's log, which shows why a mirror was passed over
      command: sudo tail -n 100 /var/lib/rancher/{product}/agent/containerd/containerd.log
      unless: [trying next host]
    - what: Whether an image tarball was imported, and whether the disk has been full since
      command: journalctl -u '{product}*' --no-pager | grep -iE 'import|DiskPressure' | tail -n 20
      unless: [Imported images, "mirrors:"]
  for:
    k3d:
      check: >-
        `docker exec k3d-NAME-server-0 nslookup registry-1.docker.io` shows whether the node can
        resolve it.
      remedy: >-
        Restore access, pass the proxy variables to the nodes with `--env`, or configure a mirror with
        `--registry-config`.
      ask:
        - what: containerd's log, which shows why a mirror or an imported image was passed over
          command: docker exec k3d-NAME-server-0 tail -n 100 /var/lib/rancher/k3s/agent/containerd/containerd.log
          unless: [trying next host]
  labels: [registry, networking]
  confusable_with: [registry-ca-untrusted, dockerhub-rate-limit, k3d-dns-fix-colima, cni-not-initialized]
  sources:
    - https://github.com/k3s-io/k3s/issues/11412
    - https://github.com/k3s-io/k3s/issues/1629
    - https://github.com/k3s-io/k3s/issues/10926
    - https://github.com/k3d-io/k3d/issues/144
    - https://docs.k3s.io/advanced#configuring-an-http-proxy
    - https://github.com/k3s-io/k3s/issues/2961

- id: registry-http-endpoint
  title: The registry speaks plain HTTP
  products: [k3s, rke2, k3d]
  signatures:
    - "http: server gave HTTP response to HTTPS client"
  # Only the node's own pulls read registries.yaml. Docker, Helm and ctr do not.
  when:
    line: [pull, /v2/, failed to resolve reference]
    text: [failed to pull image, failed to pull and unpack, failed to resolve reference, ErrImagePull, ImagePullBackOff, sandbox image, runtime image, crictl pull]
    none:
      - line: [Error response from daemon, "ctr: "]
  # After any error from an http:// endpoint, containerd falls back to HTTPS and reports only that.
  sure_when:
    none:
      - text_matches: 'endpoints?\W+http://'
  cause: >-
    containerd uses HTTPS unless `registries.yaml` gives an `http://` endpoint for exactly the
    registry that the image names. The event may show only the last fallback attempt and hide a
    mirror's real error.
  check: >-
    `/var/lib/rancher/{product}/agent/containerd/containerd.log`, on the pod's node, shows every
    attempt.
  remedy: >-
    In `/etc/rancher/{product}/registries.yaml`, add a `mirrors` entry for that host and port with an
    `http://` endpoint. Do so on every node that pulls, and restart the service there.
  ask:
    - what: containerd's log on the pod's node
      command: sudo tail -n 100 /var/lib/rancher/{product}/agent/containerd/containerd.log
      why: >-
        An endpoint is tried only for images of the registry that it is listed under. If it fails,
        the event shows only the fallback to HTTPS.
      unless: [trying next host]
    - what: The registry settings that containerd was given there
      command: sudo grep -r . /var/lib/rancher/{product}/agent/etc/containerd/certs.d
      unless: [hosts.toml, certs.d]
  for:
    k3d:
      check: >-
        `/var/lib/rancher/k3s/agent/containerd/containerd.log`, in the node's container, shows every
        attempt.
      remedy: >-
        Create the cluster with `--registry-use` for a k3d registry, or with `--registry-config` and a
        `mirrors` entry for that host and port with an `http://` endpoint.
      ask:
        - what: containerd's log on the pod's node
          command: docker exec k3d-NAME-server-0 tail -n 100 /var/lib/rancher/k3s/agent/containerd/containerd.log
          why: >-
            An endpoint is tried only for images of the registry that it is listed under. If it fails,
            the event shows only the fallback to HTTPS.
          unless: [trying next host]
  labels: [registry, containerd]
  confusable_with: [registry-ca-untrusted, containerd-template-stale]
  sources:
    - https://github.com/k3s-io/k3s/issues/1713
    - https://github.com/k3s-io/k3s/issues/1802
    - https://github.com/k3s-io/k3s/issues/145
    - https://github.com/k3s-io/k3s/issues/13379
    - https://github.com/k3s-io/docs/blob/1cf0fef4909d11cc2ec021af576c3c00d6a453f5/docs/installation/private-registry.md
    - https://github.com/k3s-io/k3s/issues/12326

- id: registry-ca-untrusted
  title: The node does not trust the registry's certificate
  products: [k3d, k3s, rke2]
  signatures:
    - "x509: certificate signed by unknown authority"
  when:
    line: [pull, /v2/, failed to resolve reference, sandbox image]
    text: [failed to pull image, failed to pull and unpack, failed to resolve reference, ErrImagePull, ImagePullBackOff, sandbox image, runtime image, crictl pull]
    none:
      - line: [Error response from daemon, openapi, "ctr: "]
  sure_when:
    none:
      - text: [ca_file, insecure_skip_verify]
  cause: It was issued by a private CA, either the registry's own or that of a proxy which intercepts TLS.
  check: On the node, `curl -v https://REGISTRY/v2/` shows who issued it.
  remedy: >-
    Set `tls.ca_file` for the registry in `/etc/rancher/{product}/registries.yaml` on every node, and
    restart the service.
  ask:
    - what: The registry settings that containerd was given
      command: sudo grep -r . /var/lib/rancher/{product}/agent/etc/containerd/certs.d
      unless: [hosts.toml, certs.d]
  for:
    k3d:
      check: On the host, `curl -v https://REGISTRY/v2/` shows who issued it.
      remedy: >-
        Mount the CA's file into the nodes when you create the cluster, with `--volume
        /path/to/ca.crt:/etc/ssl/certs/ca.crt`.
      ask: []
  labels: [registry, certificates]
  confusable_with: [registry-unreachable, registry-http-endpoint, leaf-certificates-expired]
  sources:
    - https://github.com/k3d-io/k3d/blob/46f3480daa747ba71c155d0f619ce6aba7b95db9/docs/faq/faq.md
    - https://github.com/k3s-io/docs/blob/1cf0fef4909d11cc2ec021af576c3c00d6a453f5/docs/installation/private-registry.md

- id: dockerhub-rate-limit
  title: Docker Hub's pull limit was reached
  products: [k3d, k3s, rke2]
  signatures:
    - You have reached your pull rate limit
    - You have reached your unauthenticated pull rate limit
    - "429 Too Many Requests"
  when:
    line_matches: 'pull rate limit|(registry-1|index|auth)\.docker\.io'
  cause: Docker Hub limits pulls, most tightly for anonymous clients.
  check: The pull error names Docker Hub, with status 429 or `toomanyrequests`.
  remedy: >-
    For pods' images, add Docker Hub credentials to `registries.yaml`. If Docker or Helm printed the
    error, log in with that program. A pull-through cache or another registry also helps.
  labels: [registry]
  confusable_with: [registry-unreachable]
  sources:
    - https://github.com/k3d-io/k3d/blob/46f3480daa747ba71c155d0f619ce6aba7b95db9/docs/faq/faq.md

- id: containerd-template-stale
  title: A copied containerd template has gone stale
  products: [k3s, rke2]
  signatures:
    - incompatible CNI versions
  sure_when:
    text: [.toml.tmpl, containerd template]
    line_matches: 'type=\W*(flannel|loopback|bridge|portmap|bandwidth)\b' # a bundled plugin
    none:
      - text_matches: 'template "base"|\b(no|without) (\w+ )?\W?(config\.toml\.tmpl|containerd template)'
  cause: >-
    A rendered `config.toml` that is copied into the template freezes the old release's CNI paths, and
    disables `registries.yaml`.
  check: >-
    `sudo grep bin_dir /var/lib/rancher/{product}/agent/etc/containerd/config.toml.tmpl` shows a fixed
    data directory.
  remedy: >-
    Rewrite `config.toml.tmpl` so that it extends the base template with only your additions, or move
    it aside, and restart.
  ask:
    - what: Where containerd looks for CNI plugins, and whether a template sets that
      command: sudo grep -r bin_dir /var/lib/rancher/{product}/agent/etc/containerd
  labels: [containerd, cni]
  confusable_with: [cni-not-initialized, registry-http-endpoint]
  sources:
    - https://github.com/k3s-io/k3s/issues/5854
    - https://github.com/k3s-io/k3s/issues/9557
    - https://github.com/k3s-io/k3s/issues/7999
    - https://github.com/k3s-io/k3s/issues/1802
    - https://docs.k3s.io/advanced#configuring-containerd

- id: image-import-digest-missing
  title: The image tarball lists platforms that it does not contain
  products: [k3d, k3s, rke2]
  signatures:
    - "content digest sha256:"
  when:
    line_matches: 'content digest sha256:\S+ not found'
    text_matches: '\b(images?|i) import\b|import-images|\bimport(ing)? (\w+ )?(image|tar)|(to|while) import'
    none:
      - line: [failed to pull]
  cause: Docker's containerd image store and `ctr image export` both write such tarballs.
  check: >-
    `docker info` shows `driver-type: io.containerd.snapshotter.v1`, or the tarball came from `ctr
    image export`.
  remedy: >-
    Pull the image from a registry instead, or save it with Docker's containerd image store turned
    off. A k3s fix of June 2024 makes its own import at startup skip the missing platforms.
  labels: [containerd, airgap, upstream]
  confusable_with: [image-entrypoint-missing]
  sources:
    - https://github.com/k3d-io/k3d/issues/1538
    - https://github.com/k3s-io/k3s/issues/10132
    - https://github.com/k3s-io/k3s/issues/10148
    - https://github.com/rancher/rke2/issues/3153
    - https://github.com/kubernetes-sigs/kind/issues/3845

- id: image-entrypoint-missing
  title: A bundled image lacks its entrypoint
  products: [k3s]
  signatures:
    - "executable file not found in $PATH"
  when:
    line_matches: 'exec: \W*entry\W*: executable file not found'
  unconfirmed: true
  cause: >-
    A maintainer suspected a corrupt image tarball, one for the wrong architecture, or a damaged image
    store.
  check: Compare the tarball's checksum and architecture with those of the release.
  remedy: Import a verified tarball for the node's architecture.
  labels: [airgap, containerd]
  confusable_with: [image-import-digest-missing]
  sources:
    - https://github.com/k3s-io/k3s/issues/11767
    - https://github.com/k3s-io/helm-controller/issues/250
