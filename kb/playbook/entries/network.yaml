# Traffic between pods, nodes and the host.
# docs/playbook.md explains the fields.

- id: vxlan-traffic-dropped
  title: Overlay traffic between nodes is being dropped
  products: [k3s, rke2]
  signatures:
    - "connection timed out; no servers could be reached"
    - bad udp cksum
  # It must fail between nodes and not within one. Having several nodes is not enough.
  sure_when:
    text_matches: '\b(other|another|different|between|across|cross)[ -](the |worker |agent |master |server )?(nodes?|hosts?)\b|only (on|from) the (node|master|server)|\b(only|works?)\b[^.\n]{0,60}same (node|host)'
    none:
      - text: [host-gw, wireguard, single node, single-node, "kind: NetworkPolicy", 10.0.2.15]
      - text_matches: '\b(even|also|including) (on |from )?the (same node|(node|one) (that|where|running))'
  cause: >-
    Either the VXLAN port is closed, or checksum offload is broken, which is common on VMware guests
    and some RHEL 8 kernels.
  check: >-
    Query the CoreDNS pod's address from a pod on the same node and from one on another node. Only the
    second should fail.
  remedy: >-
    Open 8472/udp (4789/udp for Calico, or for rke2 with Flannel) between the nodes, and to nothing
    else. On VMs, try `ethtool -K flannel.1 tx-checksum-ip-generic off` on every node, with the name
    of your VXLAN interface.
  ask:
    - what: Where the pods run, and whether the lookup works from a pod on CoreDNS's own node
      command: kubectl get pods -A -o wide
      unless: [NOMINATED NODE]
  labels: [networking, cni, flannel]
  confusable_with:
    - host-firewall-blocks-pods
    - vxlan-module-missing
    - metrics-api-unavailable
    - wrong-interface-selected
  sources:
    - https://github.com/rancher/rke2/issues/6307
    - https://github.com/k3s-io/k3s/issues/5013
    - https://github.com/k3s-io/k3s/issues/11727
    - https://github.com/k3s-io/k3s/issues/2013
    - https://github.com/k3s-io/k3s/issues/2935
    - https://github.com/rancher/rke2-docs/blob/9477b7b1df1f0bd431cdabbb39fbdcd21cb82602/docs/known_issues.md

- id: host-firewall-blocks-pods
  title: The host's firewall rejects pod traffic
  products: [k3s, rke2]
  signatures:
    - "10.43.0.1:443: connect: no route to host"
  sure_when:
    any:
      - text_matches: '(^|[^-\w])(firewalld?|ufw)\b|icmp-(host|admin)-prohibited' # not the KUBE-FIREWALL chain
      - environment: {os: [rhel, centos, rocky, almalinux, fedora, oracle]}
    none:
      - text_matches: '(firewalld?|ufw)( \w+){0,3}\W+(disabled?|inactive|off|stopped|not (running|installed|active|enabled))|\b(disabled?|stop(ped)?|turned off|no|without) (the |a |--now )?(firewall|ufw)|status: inactive'
        none: # turning it off is the cure, or is forbidden
          - text_matches: '\bwork(s|ed)( fine)? (if|when|once|after|with|without)\b[^.\n]{0,30}(firewall|ufw)|(cannot|can.t) (stop|disable)'
      - text: [add-source=10.42, allow from 10.42]
      # The service address also has no route while the server behind it is away.
      - text_matches: '\b(server|master)\b[^.\n]{0,30}\b(is|was|goes|went) (down|offline|powered off|shut down)'
  cause: >-
    The firewall rejects traffic from the pod and service ranges, so pods cannot reach the API's
    service address. coredns, metrics-server and the helm-install jobs then fail together.
  check: >-
    `systemctl is-active firewalld` or `sudo ufw status` says that it is active, or `sudo iptables -S`
    has a rule that rejects everything else.
  remedy: >-
    Allow 6443/tcp, and trust `10.42.0.0/16` and `10.43.0.0/16` (or your own ranges). With firewalld:
    `firewall-cmd --permanent --zone=trusted --add-source=10.42.0.0/16`, the same for the second
    range, then `firewall-cmd --reload`.
  ask:
    - what: Whether a host firewall is active
      command: systemctl is-active firewalld; sudo ufw status
      unless: [firewall, ufw]
    - what: Any rules that reject traffic, and the servers behind the service address
      command: sudo iptables -S | grep REJECT; kubectl get endpoints kubernetes
      unless: [reject-with]
  for:
    rke2:
      remedy: >-
        rke2's documentation says that firewalld conflicts with Canal and should be off. Weigh that
        against what else protects the host.
  labels: [networking, firewall]
  confusable_with:
    - vxlan-traffic-dropped
    - no-default-route
    - netfilter-modules-missing
    - metrics-api-unavailable
    - workload-probe-failing
  sources:
    - https://github.com/k3s-io/k3s/issues/24
    - https://github.com/k3s-io/k3s/issues/2935
    - https://github.com/k3s-io/k3s/issues/2768
    - https://github.com/k3s-io/docs/blob/005d295410cd2ed4539880c00e0cd3fa62f1b64d/docs/installation/requirements.md
    - https://github.com/rancher/rke2-docs/blob/9477b7b1df1f0bd431cdabbb39fbdcd21cb82602/docs/known_issues.md

- id: wrong-interface-selected
  title: The node advertises an address that the others cannot reach
  products: [k3s]
  signatures:
    - "dial tcp 10.0.2.15:6443"
    - Remotedialer proxy error
  # On a lone VM that address is the right one, and the server is simply not up.
  sure_when:
    line: ["10.0.2.15:6443"]
    any:
      - line: [proxy]
      - says: [agent, worker, join]
    none:
      - text: [single node, single-node]
  cause: >-
    A node takes its address from the interface with the default route. `10.0.2.15` is VirtualBox's
    NAT address, which is the same on every VM.
  check: >-
    `kubectl get nodes -o wide` shows an unexpected or repeated INTERNAL-IP.
  remedy: Set `--node-ip` and `--flannel-iface` to the network that the nodes share, on every node.
  ask:
    - what: The addresses that the nodes advertise
      command: kubectl get nodes -o wide
      unless: [INTERNAL-IP]
  labels: [networking]
  confusable_with: [agent-cannot-reach-server, vxlan-traffic-dropped, kubelet-tunnel-unavailable]
  sources:
    - https://github.com/k3s-io/k3s/issues/72
    - https://github.com/k3s-io/k3s/issues/9860
    - https://github.com/k3s-io/k3s/issues/1523
    - https://github.com/k3s-io/k3s/issues/1365
    - https://github.com/k3s-io/k3s/issues/1216

- id: netfilter-modules-missing
  title: The kernel lacks netfilter modules
  products: [k3s, k3d]
  signatures:
    - "revision 0 not supported, missing kernel module?"
    - "Table does not exist (do you need to insmod?)"
  # IPv6 tables are often absent without harm, and some kernels of late 2024 broke their MARK target.
  sure_when:
    none:
      - line: [ip6tables]
      - line: [Extension MARK]
        text: [ip6tables]
  cause: >-
    The iptables rules need modules that this kernel does not have, as on vendors' board kernels and
    minimal installations. It also happens when a container uses legacy iptables on a host that has
    only nftables.
  check: >-
    `k3s check-config` lists what is missing.
  remedy: Install or load the missing modules on the host. RHEL 10 needs `kernel-modules-extra`.
  ask:
    - what: The kernel's version, and whether the previous kernel works
      command: uname -r
      why: Some kernel updates broke `ip6tables` although no module was missing.
  for:
    k3d:
      check: On the host, `lsmod | grep -E 'ip_tables|nf_|xt_'` shows what is loaded.
  labels: [networking, kernel, iptables]
  confusable_with:
    - host-iptables-buggy
    - vxlan-module-missing
    - host-firewall-blocks-pods
    - flannel-subnet-env-missing
  sources:
    - https://github.com/k3s-io/k3s/issues/12712
    - https://github.com/k3s-io/k3s/issues/7206
    - https://github.com/k3s-io/k3s/issues/12600
    - https://github.com/k3s-io/k3s/pull/6946
    - https://github.com/k3s-io/docs/blob/005d295410cd2ed4539880c00e0cd3fa62f1b64d/docs/installation/requirements.md
    - https://github.com/k3s-io/k3s/issues/11175

- id: vxlan-module-missing
  title: The kernel has no vxlan support
  products: [k3s]
  signatures:
    - "flannel exited: operation not supported"
    - "failed to register flannel network: operation not supported"
    - Module vxlan not found
  when:
    none:
      - text_matches: 'backend\W{1,4}(wireguard|ipsec|host-gw)'
  cause: >-
    Flannel needs the `vxlan` module. Ubuntu 21.10 to 23.10 on Raspberry Pi ships it in a separate
    package, and custom board kernels often omit it.
  check: >-
    `sudo modprobe vxlan` fails.
  remedy: >-
    On those Ubuntu releases, run `sudo apt install linux-modules-extra-raspi` and reboot. Elsewhere,
    use a kernel with the modules that `k3s check-config` asks for.
  labels: [networking, flannel, kernel]
  confusable_with: [netfilter-modules-missing, flannel-subnet-env-missing, vxlan-traffic-dropped]
  sources:
    - https://github.com/k3s-io/k3s/issues/3852
    - https://github.com/k3s-io/k3s/issues/8015
    - https://github.com/flannel-io/flannel/issues/1502
    - https://github.com/k3s-io/docs/blob/005d295410cd2ed4539880c00e0cd3fa62f1b64d/docs/installation/requirements.md

- id: no-default-route
  title: The host has no default route
  products: [k3s, rke2]
  signatures:
    - no default routes found
  sure_when:
    none:
      - text_matches: '(?m)^\W*default +(via |dev |\d)|\b(I|we|it|host|node) (do |does )?(have|has) a default (route|gateway)'
  cause: >-
    {product} needs one to pick the node's address and to route service addresses. Air-gapped networks
    often have none.
  check: >-
    `ip route show default` prints nothing.
  remedy: Add a default route. One through a dummy interface is enough.
  ask:
    - what: The routes as {product} reads them, and whether it fails only at boot
      command: cat /proc/net/route; ip route show table all | grep default
      why: The route must be in the main table by the time that the service starts.
      unless: [table all]
  labels: [networking, airgap]
  confusable_with: [host-firewall-blocks-pods]
  sources:
    - https://github.com/k3s-io/k3s/issues/1144
    - https://github.com/k3s-io/k3s/issues/8748
    - https://github.com/k3s-io/k3s/issues/1103
    - https://github.com/k3s-io/k3s/issues/6265
    - https://github.com/rancher/rke2/issues/1242
    - https://docs.k3s.io/installation/airgap#default-network-route

- id: servicelb-port-conflict
  title: A LoadBalancer Service's port is already taken
  products: [k3s, k3d]
  signatures:
    - "didn't have free ports for the requested pod ports"
  # Every list of pods has some svclb ones. One of them must be the pod that waits.
  sure_when:
    text_matches: 'svclb[^\n]{0,120}(pending|free ports)|pending[^\n]{0,60}svclb|name:\s+svclb-'
  cause: >-
    ServiceLB takes each LoadBalancer port as a host port, so it cannot share one with another Service
    or with a pod's `hostPort`. The bundled Traefik already holds 80 and 443.
  check: >-
    `kubectl get svc -A` shows two LoadBalancer Services on one port, or a pod has it as a `hostPort`.
  remedy: >-
    Use another port or an Ingress, or start k3s with `--disable=traefik`. Use `--disable=servicelb`
    when another load balancer is installed.
  ask:
    - what: Which pods are pending
      command: kubectl get pods -A -o wide
      unless: [RESTARTS]
  for:
    k3d:
      remedy: >-
        Use another port or an Ingress, or create the cluster with `--k3s-arg
        "--disable=traefik@server:*"`. Disable `servicelb` in the same way when another load balancer
        is installed.
  labels: [servicelb, networking]
  sources:
    - https://github.com/k3d-io/k3d/issues/104
    - https://github.com/k3s-io/k3s/issues/1969
    - https://github.com/k3s-io/k3s/issues/1107

- id: host-iptables-buggy
  title: The host's iptables keeps adding duplicate rules
  products: [k3s]
  signatures:
    - allow LOCAL TCP traffic to node ports
    - ksoftirqd
  when:
    any:
      - line: [allow LOCAL TCP traffic]
        repeats: 2
      - says: [cpu, load, duplicate]
  sure_when:
    any:
      - text_matches: 'allow LOCAL TCP traffic(.*\n){1,4}.*allow LOCAL TCP traffic' # twice in one chain
      - text_matches: 'iptables v?1\.8\.[0-4]\b'
        none:
          - text: [(legacy)]
      - says: [duplicate]
        text: [iptables]
  cause: >-
    Some iptables releases, above all 1.8.0 to 1.8.4, can fail to recognise an existing rule, so it is
    added again on every sync and CPU load grows with uptime.
  check: >-
    `sudo iptables-save | sort | uniq -c | sort -rn | head` shows one rule many times.
  remedy: Start k3s with `--prefer-bundled-bin`, or move the host to a newer iptables or to legacy mode.
  ask:
    - what: The iptables version and its most repeated rules
      command: iptables --version; sudo iptables-save | sort | uniq -c | sort -rn | head
      unless: [uniq -c]
  labels: [networking, iptables, upstream]
  confusable_with: [netfilter-modules-missing]
  sources:
    - https://github.com/k3s-io/k3s/issues/3117
    - https://github.com/k3s-io/docs/blob/01f91e0b23836f8ed7a26e2afd6d55c6b189bf36/docs/known-issues.md

- id: rke2-canal-token-expired
  title: Canal's token expires after 24 hours
  products: [rke2]
  signatures:
    - "error getting ClusterInformation: connection is unauthorized: Unauthorized"
  sure_when:
    any:
      - version: {product: rke2, from: v1.22.13, before: v1.22.16}
      - version: {product: rke2, from: v1.23.10, before: v1.23.13}
      - version: {product: rke2, from: v1.24.4, before: v1.24.7}
      - version: {product: rke2, from: v1.25.0, before: v1.25.3}
    none:
      - environment: {cni: [cilium]}
      - text_matches: 'cni[:=]\W*(multus\W+)?calico|rke2-calico|calico-system'
  cause: >-
    In releases from about September 2022, the Canal chart lacked the mount that refreshes the CNI's
    token on the host.
  check: The `calico-node` container's log says `Failed to write CNI plugin kubeconfig file`.
  remedy: >-
    Upgrade to a fixed patch release. Until then, restarting the Canal pods helps for another 24
    hours.
  labels: [cni, canal, networking]
  fixed_in: [v1.23.13+rke2r1, v1.24.7+rke2r1, v1.25.3+rke2r1]
  confusable_with: [leaf-certificates-expired, cni-not-initialized]
  sources:
    - https://github.com/rancher/rke2/issues/3425
    - https://github.com/rancher/rke2/issues/3473
    - https://github.com/rancher/rke2/issues/3429
    - https://github.com/rancher/rke2/issues/3430
    - https://github.com/rancher/rke2-docs/blob/9477b7b1df1f0bd431cdabbb39fbdcd21cb82602/docs/release-notes-old/v1.24.X.md
    - https://github.com/rancher/rke2-docs/blob/9477b7b1df1f0bd431cdabbb39fbdcd21cb82602/docs/release-notes-old/v1.25.X.md
