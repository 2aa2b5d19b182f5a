# Made-up reports for kb/playbook/entries/images.yaml, and what each entry does about them.

- entry: registry-unreachable
  product: k3s
  reports:
    - want: diagnoses
      says: No pod starts.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp 203.0.113.4:443: i/o timeout
    - want: silent
      says: No pod starts.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": x509: certificate signed by unknown authority
    - want: asks
      says: No pod starts offline, though the tarball is in /var/lib/rancher/k3s/agent/images.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp 203.0.113.4:443: i/o timeout
    - want: asks
      says: No pod starts with our mirror.
      log: |
        mirrors:
          docker.io:
            endpoint: ["https://cache.example"]
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp 203.0.113.4:443: i/o timeout

- entry: registry-http-endpoint
  product: k3s
  reports:
    - want: diagnoses
      says: Pulls from our registry fail.
      log: |
        Warning  Failed  1m  kubelet  Failed to pull image "reg:5000/a": http: server gave HTTP response to HTTPS client
    - want: silent
      says: A probe fails.
      log: |
        Warning  Unhealthy  1m  kubelet  Get "https://10.42.0.4/healthz": http: server gave HTTP response to HTTPS client
    - want: asks
      says: Pulls from our registry fail with these settings.
      log: |
        mirrors:
          "reg:5000":
            endpoint:
              - "http://reg:5000"
        Warning  Failed  1m  kubelet  Failed to pull image "reg:5000/a": http: server gave HTTP response to HTTPS client
    - want: silent
      says: Installing a chart fails.
      log: |
        Error: INSTALLATION FAILED: Get "https://reg:5000/v2/shop/tags/list": http: server gave HTTP response to HTTPS client
    - want: silent
      says: A manual pull fails.
      log: |
        ctr: failed to resolve reference "reg:5000/a:1": Head "https://reg:5000/v2/a/manifests/1": http: server gave HTTP response to HTTPS client
    - want: diagnoses
      says: The event ends like this.
      log: |
        failed to resolve reference "reg:5000/a:1": failed to do request: Head "https://reg:5000/v2/a/manifests/1": http: server gave HTTP response to HTTPS client

- entry: registry-ca-untrusted
  product: k3s
  reports:
    - want: diagnoses
      says: No pod starts at the office.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": x509: certificate signed by unknown authority
    - want: asks
      says: Pulls fail although I set ca_file.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": x509: certificate signed by unknown authority
    - want: silent
      says: kubectl fails.
      log: |
        Unable to connect to the server: x509: certificate signed by unknown authority
    - want: silent
      says: Our build job cannot push.
      log: |
        error checking push permissions: Get "https://reg.example/v2/": x509: certificate signed by unknown authority
    - want: diagnoses
      says: The event ends like this.
      log: |
        failed to resolve reference "reg:5000/a:1": failed to do request: Head "https://reg:5000/v2/a/manifests/1": x509: certificate signed by unknown authority

- entry: dockerhub-rate-limit
  product: k3d
  reports:
    - want: diagnoses
      says: Pulls fail in CI.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": 429 Too Many Requests: You have reached your pull rate limit
    - want: silent
      says: Pulls fail in CI.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": 401 Unauthorized
    - want: silent
      says: Pulls through our cache fail.
      log: |
        Warning  Failed  1m  kubelet  Failed to pull image "docker.io/library/redis:7": unexpected status from HEAD request to https://cache.example/v2/library/redis/manifests/7: 429 Too Many Requests
    - want: diagnoses
      says: Creating a cluster fails in CI.
      log: |
        ERRO[0000] docker failed to pull image: Error response from daemon: toomanyrequests: You have reached your pull rate limit.

- entry: containerd-template-stale
  product: k3s
  reports:
    - want: diagnoses
      says: It fails since the upgrade. I have a config.toml.tmpl for the GPU.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="loopback" failed (add): incompatible CNI versions; config is "1.0.0"
    - want: asks
      says: It fails since the upgrade.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="loopback" failed (add): incompatible CNI versions; config is "1.0.0"
    - want: asks
      says: I added a plugin of our own. I have a config.toml.tmpl for the GPU.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="acme" failed (add): incompatible CNI versions; config is "1.0.0"
    - want: asks
      says: It fails since the upgrade, and I have no config.toml.tmpl.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="flannel" failed (add): incompatible CNI versions; config is "1.0.0"

- entry: image-import-digest-missing
  product: k3d
  reports:
    - want: diagnoses
      says: k3d image import fails.
      log: |
        ctr: content digest sha256:4be190ac: not found
    - want: silent
      says: Pushing the image fails.
      log: |
        ctr: content digest sha256:4be190ac: not found
    - want: silent
      says: Exporting an important image fails.
      log: |
        ctr: content digest sha256:4be190ac: not found
    - want: silent
      says: I do not use k3d image import, and a pod fails.
      log: |
        Warning  Failed  1m  kubelet  Failed to pull image "a:1": content digest sha256:4be190ac: not found

- entry: image-entrypoint-missing
  product: k3s
  reports:
    - want: diagnoses
      says: The helm jobs fail offline.
      log: |
        Error: failed to create containerd task: exec: "entry": executable file not found in $PATH: unknown
    - want: silent
      says: kube-proxy fails.
      log: |
        Error: failed to create containerd task: exec: "iptables": executable file not found in $PATH: unknown
