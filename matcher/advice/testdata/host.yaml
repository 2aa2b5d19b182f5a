# Made-up reports for kb/playbook/entries/host.yaml, and what each entry does about them.

- entry: memory-cgroup-disabled
  product: k3s
  reports:
    - want: diagnoses
      says: It does not start on my Pi.
      log: |
        level=fatal msg="failed to find memory cgroup (v2)"
    - want: silent
      says: It fails, and this is my cmdline.txt.
      log: |
        console=tty1 rootwait cgroup_memory=1 cgroup_enable=memory
    - want: asks
      says: It fails inside LXC.
      log: |
        level=fatal msg="failed to find memory cgroup (v2)"
    - want: asks
      says: It fails under WSL, and this is no Raspberry Pi.
      log: |
        level=fatal msg="failed to find memory cgroup, you may need to add \"cgroup_memory=1 cgroup_enable=memory\" to your linux cmdline (/boot/cmdline.txt on a Raspberry Pi)"
    - want: asks
      says: An old image fails on my desktop.
      log: |
        level=fatal msg="failed to find memory cgroup, you may need to add \"cgroup_memory=1 cgroup_enable=memory\" to your linux cmdline (/boot/cmdline.txt on a Raspberry Pi)"
    - want: diagnoses
      says: It fails on a Raspberry Pi 5.
      log: |
        level=fatal msg="failed to find memory cgroup, you may need to add \"cgroup_memory=1 cgroup_enable=memory\" to your linux cmdline (/boot/cmdline.txt on a Raspberry Pi)"

- entry: rootless-cgroup-delegation
  product: k3d
  reports:
    - want: diagnoses
      says: It fails with rootless Podman.
      log: |
        level=fatal msg="failed to find cpuset cgroup (v2)"
    - want: asks
      says: It fails as root on my NAS.
      log: |
        level=fatal msg="failed to find cpuset cgroup (v2)"
    - want: asks
      says: It fails with rootful Podman.
      log: |
        level=fatal msg="failed to find cpuset cgroup (v2)"
    - want: diagnoses
      says: A rootful server starts, and one with --rootless does not.
      log: |
        level=fatal msg="failed to find cpuset cgroup (v2)"

- entry: cgroup-v1-refused
  product: rke2
  reports:
    - want: diagnoses
      says: It fails since the upgrade.
      log: |
        Error: failed to validate kubelet configuration, error: kubelet is configured to not run on a host using cgroup v1
    - want: silent
      says: It warns.
      log: |
        W0302 10:00:00.000000 1 kubelet.go:10] cgroup v1 support is in maintenance mode

- entry: selinux-policy-missing
  product: k3s
  reports:
    - want: diagnoses
      says: The installer stops.
      log: |
        [ERROR]  Failed to find the k3s-selinux policy, please install:
    - want: silent
      says: The installer goes on, and later a volume fails.
      log: |
        [WARN]  Failed to find the k3s-selinux policy, please install:
    - want: asks
      says: The installer stops.
      log: |
        Package k3s-selinux-1.5-1.el9.noarch is already installed.
        [ERROR]  Failed to apply container_runtime_exec_t to /usr/local/bin/k3s, please install:
    - want: asks
      says: The installer stops under WSL.
      log: |
        [ERROR]  Failed to apply container_runtime_exec_t to /usr/local/bin/k3s, please install:
    - want: diagnoses
      says: It installs only with SELinux disabled.
      log: |
        [ERROR]  Failed to find the k3s-selinux policy, please install:

- entry: overlayfs-unsupported
  product: k3s
  reports:
    - want: diagnoses
      says: My root is on NFS.
      log: |
        level=info msg="Waiting to retrieve agent configuration; server is not ready: \"overlayfs\" snapshotter cannot be enabled for \"/var/lib/rancher/k3s/agent/containerd\""
    - want: silent
      says: I use stargz.
      log: |
        level=error msg="\"stargz\" snapshotter cannot be enabled for \"/var/lib/rancher\": no fusermount"
    - want: asks
      says: It never gets ready in my build container.
      log: |
        level=error msg="\"overlayfs\" snapshotter cannot be enabled for \"/var/lib/rancher/k3s/agent/containerd\": failed to mount overlay: operation not permitted"

- entry: inotify-limit
  product: k3d
  reports:
    - want: diagnoses
      says: The fourth node fails.
      log: |
        level=error msg="failed to create fsnotify watcher: too many open files"
    - want: silent
      says: The API fails.
      log: |
        level=error msg="accept tcp [::]:6443: accept4: too many open files"

- entry: disk-pressure-eviction
  product: k3s
  reports:
    - want: diagnoses
      says: All pods are evicted.
      log: |
        Warning  Evicted  1m  kubelet  The node was low on resource: ephemeral-storage.
    - want: silent
      says: A pod is Pending.
      log: |
        Tolerations: node.kubernetes.io/disk-pressure:NoSchedule op=Exists
    - want: silent
      says: A pod is Pending.
      log: |
        Normal  NodeHasNoDiskPressure  1m  kubelet  Node a status is now: NodeHasNoDiskPressure
    - want: asks
      says: A pod is Pending.
      log: |
        DiskPressure  False  KubeletHasNoDiskPressure  kubelet has no disk pressure
        Normal  NodeHasDiskPressure  50m  kubelet  Node a status is now: NodeHasDiskPressure
    - want: asks
      says: Names fail to resolve.
      log: |
        level=info msg="Running kubelet --eviction-hard=imagefs.available<5%,nodefs.available<5%"
        Normal  NodeHasDiskPressure  50m  kubelet  Node a status is now: NodeHasDiskPressure

- entry: unknown-or-removed-flag
  product: k3s
  reports:
    - want: diagnoses
      says: It fails since the upgrade.
      log: |
        Error: failed to parse kubelet flag: unknown flag: --network-plugin
    - want: silent
      says: It warns.
      log: |
        Flag --containerd has been deprecated
    - want: silent
      says: My own operator fails.
      log: |
        $ kubectl logs shop-0
        flag provided but not defined: -metrics-addr
    - want: diagnoses
      says: The worker exits.
      log: |
        Mar 02 10:00:00 b k3s[812]: Incorrect Usage: flag provided but not defined: -tls-san
    - want: silent
      says: My backup command fails.
      log: |
        $ sudo k3s etcd-snapshot save
        Incorrect Usage. flag provided but not defined: -node-label
    - want: asks
      says: A tool fails.
      log: |
        level=fatal msg="flag provided but not defined: -listen"
    - want: diagnoses
      says: I ran k3s etcd-snapshot save, and upgraded.
      log: |
        Mar 02 10:00:00 b k3s[812]: Incorrect Usage: flag provided but not defined: -no-deploy

- entry: restricted-node-label
  product: k3s
  reports:
    - want: diagnoses
      says: The agent exits.
      log: |
        Error: failed to validate kubelet flags: unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels: [node-role.kubernetes.io/worker]
    - want: silent
      says: The labels specified with --node-labels fail to change after a restart.

- entry: rke2-cis-prerequisites
  product: rke2
  reports:
    - want: diagnoses
      says: 'I set profile: cis.'
      log: |
        level=fatal msg="missing required: user: unknown user etcd"
    - want: asks
      says: My backup script fails.
      log: |
        chown: error: unknown user etcd
    - want: asks
      says: A worker with the CIS profile exits.
      log: |
        level=fatal msg="missing required user: unknown user etcd"
        rke2-agent.service: Main process exited, code=exited, status=1/FAILURE
    - want: asks
      says: The server exits.
      log: |
        level=warning msg="not running in CIS mode"
        level=fatal msg="starting kubernetes: user: unknown user etcd"
    - want: diagnoses
      says: A worker exits.
      log: |
        level=fatal msg="invalid kernel parameter value kernel.panic=0 - expected 10"
        rke2-agent.service: Main process exited, code=exited, status=1/FAILURE
    - want: diagnoses
      says: The server exits since I added --profile=cis.
      log: |
        level=warning msg="not running in CIS mode"
        level=fatal msg="missing required: user: unknown user etcd"
