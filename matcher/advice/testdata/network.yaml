# Made-up reports for kb/playbook/entries/network.yaml, and what each entry does about them.

- entry: vxlan-traffic-dropped
  product: k3s
  reports:
    - want: diagnoses
      says: Lookups work beside CoreDNS and fail from pods on the other nodes.
      log: |
        ;; connection timed out; no servers could be reached
    - want: asks
      says: Lookups fail.
      log: |
        ;; connection timed out; no servers could be reached
    - want: asks
      says: With host-gw, lookups fail from the other nodes.
      log: |
        ;; connection timed out; no servers could be reached
    - want: asks
      says: Lookups fail in my multi-node cluster.
      log: |
        ;; connection timed out; no servers could be reached
    - want: asks
      says: Lookups fail from other nodes, and even on the node that has CoreDNS.
      log: |
        ;; connection timed out; no servers could be reached
    - want: diagnoses
      says: Lookups only succeed from a pod on the same node as CoreDNS.
      log: |
        ;; connection timed out; no servers could be reached
    - want: asks
      says: Lookups fail from the other nodes. Every node reports 10.0.2.15.
      log: |
        ;; connection timed out; no servers could be reached

- entry: host-firewall-blocks-pods
  product: k3s
  reports:
    - want: diagnoses
      says: coredns fails on a fresh host with firewalld.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: coredns fails although firewalld is disabled.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: coredns fails.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: coredns fails.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
        -A INPUT -j KUBE-FIREWALL
    - want: asks
      says: coredns fails even after systemctl stop firewalld.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: coredns fails, and ufw is not installed.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: coredns fails although I ran firewall-cmd --zone=trusted --add-source=10.42.0.0/16.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: asks
      says: Our hosts run firewalld. Pods fail while the first server is powered off.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: diagnoses
      says: coredns works once I stop firewalld.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host
    - want: diagnoses
      says: coredns fails, and we can't disable firewalld here.
      log: |
        E0302 10:00:00.000000 1 reflector.go:138] Failed to watch *v1.Service: dial tcp 10.43.0.1:443: connect: no route to host

- entry: wrong-interface-selected
  product: k3s
  reports:
    - want: diagnoses
      says: My Vagrant agents fail.
      log: |
        level=error msg="Failed to connect to proxy: dial tcp 10.0.2.15:6443: connect: connection refused"
    - want: asks
      says: An agent fails.
      log: |
        level=error msg="Remotedialer proxy error: dial tcp 10.1.0.3:6443: connect: connection refused"
    - want: asks
      says: kubectl fails in my VM after a reboot.
      log: |
        Unable to connect to the server: dial tcp 10.0.2.15:6443: connect: connection refused

- entry: netfilter-modules-missing
  product: k3s
  reports:
    - want: diagnoses
      says: Services do not work on my board.
      log: |
        Warning: Extension statistic revision 0 not supported, missing kernel module?
    - want: silent
      says: Services do not work.
      log: |
        iptables: Another app is currently holding the xtables lock
    - want: asks
      says: It stops since last night's updates.
      log: |
        Warning: Extension MARK revision 0 not supported, missing kernel module?
        ip6tables-restore v1.8.9 (nf_tables): unknown option "--xor-mark"
    - want: asks
      says: My ingress does not answer.
      log: |
        ip6tables v1.8.8 (legacy): can't initialize ip6tables table `nat': Table does not exist (do you need to insmod?)

- entry: vxlan-module-missing
  product: k3s
  reports:
    - want: diagnoses
      says: It restarts for ever on my Pi.
      log: |
        level=fatal msg="flannel exited: operation not supported"
    - want: silent
      says: It restarts with --flannel-backend=wireguard-native.
      log: |
        level=fatal msg="flannel exited: operation not supported"
    - want: silent
      says: It restarts for ever.
      log: |
        level=info msg="Starting flannel with backend wireguard-native"
        level=fatal msg="flannel exited: operation not supported"

- entry: no-default-route
  product: k3s
  reports:
    - want: diagnoses
      says: It fails in our closed lab.
      log: |
        level=fatal msg="no default routes found in \"/proc/net/route\" or \"/proc/net/ipv6_route\""
    - want: silent
      says: It fails in our lab.
      log: |
        level=error msg="dial tcp 10.1.0.3:6443: connect: no route to host"
    - want: asks
      says: It fails at boot.
      log: |
        level=fatal msg="no default routes found in \"/proc/net/route\" or \"/proc/net/ipv6_route\""
        $ ip route
        default via 192.0.2.1 dev eth0
    - want: diagnoses
      says: It fails in our lab, where we do not have a default route.
      log: |
        level=fatal msg="no default routes found in \"/proc/net/route\" or \"/proc/net/ipv6_route\""

- entry: servicelb-port-conflict
  product: k3d
  reports:
    - want: diagnoses
      says: The pod svclb-shop-x2k stays pending.
      log: |
        Warning  FailedScheduling  1m  default-scheduler  0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports.
    - want: asks
      says: My own DaemonSet stays pending.
      log: |
        Warning  FailedScheduling  1m  default-scheduler  0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports.
    - want: asks
      says: My exporter does not start.
      log: |
        svclb-traefik-x2k   2/2   Running   0   9d
        exporter-7fq        0/1   Pending   0   1m
        Warning  FailedScheduling  1m  default-scheduler  0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports.
    - want: diagnoses
      says: My shop gets no address.
      log: |
        svclb-shop-x2k   0/1   Pending   0   1m
        Warning  FailedScheduling  1m  default-scheduler  0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports.

- entry: host-iptables-buggy
  product: k3s
  reports:
    - want: diagnoses
      says: ksoftirqd takes more CPU every day.
      log: |
        iptables v1.8.2 (nf_tables)
    - want: asks
      says: ksoftirqd takes more CPU every day.
    - want: silent
      says: A node port fails to answer.
      log: |
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN
    - want: asks
      says: ksoftirqd takes more CPU every day.
      log: |
        iptables v1.8.4 (legacy)
    - want: asks
      says: The CPU is busy.
      log: |
        ksoftirqd/0
        ksoftirqd/1
        ksoftirqd/2
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN
    - want: diagnoses
      says: The node gets slower every day.
      log: |
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN
        -A KUBE-ROUTER-INPUT -p tcp -m comment --comment "allow LOCAL TCP traffic to node ports" -j RETURN

- entry: rke2-canal-token-expired
  product: rke2
  reports:
    - want: diagnoses
      says: No pod starts on the second day. rke2 version v1.24.6+rke2r1
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized
    - want: asks
      says: No pod starts. rke2 version v1.29.4+rke2r1
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized
    - want: asks
      says: No pod starts. rke2 version v1.24.6+rke2r1, started with --cni=calico
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized
