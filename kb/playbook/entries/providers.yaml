# k3d's containers, and clusters in a provider's cloud.
# docs/playbook.md explains the fields.

- id: k3d-host-alias-lost
  title: CoreDNS has lost the host.k3d.internal entry
  products: [k3d]
  signatures:
    - host.k3d.internal
  when:
    line_matches: 'resolv|lookup|NXDOMAIN|no such host|bad address|not known|can.t find|unknown host|ENOTFOUND|missing|lost|gone|disappear'
    none:
      - line: [Injecting, resolved to address, -tools] # k3d's own output
  sure_when:
    # Not the "shutdown/reboot" of k3d's issue template.
    says: [" reboot", rebooted, rebooting, restart, node create, adding a node, add a node, added a node]
  cause: >-
    The k3d command injects the entry when it starts a cluster. It is lost when the containers come
    back without k3d, as after a reboot, or when k3s rewrites `NodeHosts`.
  check: >-
    `kubectl -n kube-system get configmap coredns -o yaml` has no such entry under `NodeHosts`.
  remedy: Run `k3d cluster stop NAME` and then `k3d cluster start NAME` to inject it again.
  ask:
    - what: CoreDNS's host entries
      command: kubectl -n kube-system get configmap coredns -o yaml
      unless: [NodeHosts]
  labels: [dns, networking]
  confusable_with: [k3d-host-docker-internal, k3d-dns-fix-colima]
  sources:
    - https://github.com/k3d-io/k3d/issues/1221
    - https://github.com/k3d-io/k3d/issues/926
    - https://github.com/k3d-io/k3d/issues/1009
    - https://github.com/k3d-io/k3d/issues/1112
    - https://github.com/k3d-io/k3d/pull/718

- id: k3d-host-docker-internal
  title: The kubeconfig points at host.docker.internal
  products: [k3d]
  signatures:
    - "dial tcp: lookup host.docker.internal"
    - "https://host.docker.internal:"
  when:
    all:
      - line: [dial tcp, waiting for connection]
      - line: [Unable to connect to the server, "couldn't get", cluster unreachable, /openapi/]
  sure_when:
    any:
      - environment: {os: [windows, macos]}
      - text: [Docker Desktop, docker-desktop, windows, wsl, connectex]
  cause: >-
    With Docker Desktop, k3d writes that name into the kubeconfig. On this host it does not resolve,
    or resolves to an address that cannot be reached.
  check: >-
    `kubectl config view --minify` shows the server. Look at what its name resolves to.
  remedy: >-
    Create the cluster with `--api-port localhost:6550` (or another free port), so that the kubeconfig
    uses localhost.
  labels: [windows, kubeconfig, networking]
  confusable_with: [k3d-host-alias-lost, kubeconfig-wrong-or-missing]
  sources:
    - https://github.com/k3d-io/k3d/issues/1057
    - https://github.com/k3d-io/k3d/issues/1574
    - https://github.com/k3d-io/k3d/issues/927

- id: k3d-conntrack-max
  title: The kernel does not let a container set nf_conntrack_max
  products: [k3s, k3d]
  signatures:
    - "/proc/sys/net/netfilter/nf_conntrack_max: permission denied"
  when:
    none:
      - line: [Failed to set sysctl] # a fixed k3s logs this and carries on
  sure_when:
    any:
      - product: [k3d]
      - text: [docker, podman, in a container]
    none:
      - text: [lxc, lxd, proxmox]
  cause: >-
    From kernel 5.12.2 (and 5.11.19) a container may not set this value, and kube-proxy exits when it
    tries.
  check: Compare `uname -r` with those kernels, and the k3s image's tag with the fixed releases.
  remedy: >-
    Use a fixed k3s image, which k3d does by default from v4.4.5. Otherwise pass
    `--kube-proxy-arg=conntrack-max-per-core=0` to every node.
  labels: [kernel]
  fixed_in: [v1.18.19+k3s1, v1.19.11+k3s1, v1.20.7+k3s1, v1.21.1+k3s1]
  confusable_with: [k3d-node-not-ready]
  sources:
    - https://k3d.io/faq/faq/#nodes-fail-to-start-or-get-stuck-in-notready-state-with-log-nf_conntrack_max-permission-denied
    - https://github.com/k3d-io/k3d/blob/46f3480daa747ba71c155d0f619ce6aba7b95db9/docs/faq/faq.md

- id: k3d-dns-fix-colima
  title: k3d's DNS rewrite does not work under Colima
  products: [k3d]
  signatures:
    - "dial tcp: lookup registry-1.docker.io"
  when:
    text: [colima]
    none:
      - line: [Error response from daemon] # Docker's own lookup, outside the nodes
  cause: >-
    The rewrite, which is on by default, points the nodes at an address that does not answer DNS under
    Colima, so no image can be pulled.
  check: >-
    `docker exec k3d-NAME-server-0 cat /etc/resolv.conf` shows that address.
  remedy: Create the cluster with `K3D_FIX_DNS=0`, or upgrade to a k3d that skips the rewrite on Colima.
  labels: [dns, macos, runtime]
  fixed_in: [v5.9.0]
  confusable_with: [registry-unreachable, k3d-host-alias-lost]
  sources:
    - https://github.com/k3d-io/k3d/issues/1449
    - https://github.com/k3d-io/k3d/pull/1584

- id: hetzner-ssh-wait
  title: hetzner-k3s cannot log in to the new servers
  products: [hetzner-k3s]
  signatures:
    - Waiting for successful ssh connectivity
  when:
    any:
      - repeats: 4
      - says: [stuck, forever, never, loop, minutes, timeout]
      - text_matches: '\bhang'
    none:
      - text: [is now up, Deploying k3s]
  sure_when:
    any:
      - text_matches: 'ipv4: *false|(no|without|disabled?) (public|external) (ip|interface|network)'
      - says: [passphrase]
        none:
          - text_matches: '(no|without|n.t have|not have)( a| any)? passphrase|agent: *true'
  cause: >-
    Usually the key has a passphrase and no agent is configured, or the servers have only private
    addresses, which your machine cannot reach.
  check: Run `create` with `DEBUG=true`, and try `ssh -i KEY root@SERVER` by hand.
  remedy: >-
    Load the key into ssh-agent and set `networking.ssh.use_agent: true` (`use_ssh_agent` in older
    configurations). Without public IPv4, run the tool from inside the private network.
  ask:
    - what: The debug output, and whether `ssh -i KEY root@SERVER` works by hand
      command: DEBUG=true hetzner-k3s create --config cluster.yaml
      unless: [DEBUG=true]
    - what: Whether the key has a passphrase, and whether the servers have public addresses
      why: Such a key works only through ssh-agent, and private addresses only from inside the network.
  labels: [ssh]
  confusable_with: [cloud-provider-taint-remains]
  sources:
    - https://github.com/vitobotta/hetzner-k3s/issues/184
    - https://github.com/vitobotta/hetzner-k3s/issues/210
    - https://github.com/vitobotta/hetzner-k3s/issues/290
    - https://github.com/vitobotta/hetzner-k3s/issues/364
    - https://github.com/vitobotta/hetzner-k3s/issues/443
    - https://github.com/vitobotta/hetzner-k3s/issues/528
    - https://vitobotta.github.io/hetzner-k3s/Troubleshooting/

- id: hetzner-uppercase-cluster-name
  title: The cluster's name has capital letters
  products: [hetzner-k3s]
  signatures:
    - "hcops/AllServersCache.getCache: not found"
  sure_when:
    text_matches: 'cluster_name:\s*["'']?[\w-]*(?-i:[A-Z])|(?-i:\b\w*[A-Z][\w-]*-(master\d|pool-))'
  cause: >-
    Node names are lower case while the servers were named with capitals, so the Hetzner cloud
    controller cannot find them.
  check: Compare `cluster_name` and the servers' names with `kubectl get nodes`.
  remedy: >-
    Create the cluster under a lowercase name. The fixed release rejects such names, but does not
    repair an existing cluster.
  ask:
    - what: Your configuration, without the token
      command: grep -v token cluster.yaml
      unless: ["cluster_name:"]
  labels: [cloud provider]
  fixed_in: [0.3.7]
  confusable_with: [cloud-provider-taint-remains]
  sources:
    - https://github.com/vitobotta/hetzner-k3s/issues/12

- id: vsphere-csi-config-empty
  title: The vSphere CSI chart received no vCenter settings
  products: [rke2]
  signatures:
    - no Virtual Center hosts defined
    - Could not stat /etc/cloud/csi-vsphere.conf
    - empty subsection name
  when:
    text: [vsphere]
  sure_when:
    any:
      - text: [empty subsection name, 'VirtualCenter ""']
      - none: # the node plugin prints both of the other lines whatever the secret holds
          - text: [Could not stat, NodeGetInfo, params from env]
  unconfirmed: true
  cause: >-
    Its secret is then blank. A maintainer suspected that Rancher passes the settings only to the CPI
    chart.
  check: >-
    See whether `vsphere-config-secret` in `kube-system` has an empty `VirtualCenter`. Do not post its
    contents.
  remedy: >-
    Select the `rancher-vsphere` cloud provider instead of installing the charts from the marketplace,
    and supply a HelmChartConfig for both `rancher-vsphere-cpi` and `rancher-vsphere-csi`. Two
    commenters said that this worked; the reporter also had to fill in the secret by hand.
  ask:
    - what: The log of the CSI controller
      command: kubectl -n kube-system logs deploy/vsphere-csi-controller -c vsphere-csi-controller
      why: The node plugin prints this line when no configuration is mounted, which it usually does not need.
  labels: [vsphere, cloud provider]
  confusable_with: [cloud-provider-taint-remains]
  sources:
    - https://github.com/rancher/rke2/issues/2506
