# The kernel, filesystems and options of the machine that runs a node.
# docs/playbook.md explains the fields.

- id: memory-cgroup-disabled
  title: The kernel booted without the memory cgroup
  products: [k3s, k3d]
  signatures:
    - failed to find memory cgroup
    - cgroup_memory=1 cgroup_enable=memory
  when:
    any:
      - line: [failed to find memory cgroup]
      - line: [you may need to add]
        logged: true
  sure_when:
    any:
      - environment: {arch: [arm, arm64]}
      # Not the "Raspberry Pi)" of the message itself.
      - text_matches: '\b(r?pi\d?|pis)\b($|[^)])|raspi|raspbian|raspberrypi|cgroup_disable=memory'
    none:
      - text: [rootless, lxc, lxd, openvz, wsl, Docker Desktop]
      - environment: {os: [macos]}
  cause: >-
    A Raspberry Pi boots that way by default. If you have added the options already, check that they
    are not on a second line of `cmdline.txt`, which is never read.
  check: >-
    `cat /proc/cmdline` shows whether the options reached the running kernel.
  remedy: >-
    Append `cgroup_memory=1 cgroup_enable=memory` to the one existing line of
    `/boot/firmware/cmdline.txt` (`/boot/cmdline.txt` on Debian 11 and older; elsewhere, your boot
    loader's kernel options) and reboot.
  ask:
    - what: The controllers that the node can use
      command: cat /proc/cmdline /sys/fs/cgroup/cgroup.controllers
      why: A container, WSL, or an old k3s on cgroup v2 prints the same line as a kernel without the controller.
      unless: [cgroup.controllers]
  labels: [cgroups, kernel, raspberry pi]
  confusable_with: [rootless-cgroup-delegation, cgroup-v1-refused, k3d-node-not-ready]
  sources:
    - https://github.com/k3s-io/k3s/issues/3283
    - https://github.com/k3s-io/k3s/issues/2067
    - https://github.com/k3s-io/k3s/issues/8890
    - https://github.com/k3s-io/k3s/issues/10755
    - https://github.com/k3d-io/k3d/issues/385
    - https://github.com/k3s-io/docs/blob/005d295410cd2ed4539880c00e0cd3fa62f1b64d/docs/installation/requirements.md

- id: rootless-cgroup-delegation
  title: systemd does not delegate the CPU controllers to your user
  products: [k3d, k3s]
  signatures:
    - failed to find cpu cgroup (v2)
    - failed to find cpuset cgroup (v2)
  sure_when:
    text: [rootless, podman, /run/user/]
    none:
      - text: ["rootless: false", rootful, sudo k3d]
        none:
          - text: ["rootless: true", --rootless]
  cause: >-
    By default an ordinary user gets only the memory and pids controllers, and a rootless k3s needs
    cpu and cpuset too.
  check: >-
    `cat /sys/fs/cgroup/user.slice/user-$(id -u).slice/user@$(id -u).service/cgroup.controllers` lacks
    them.
  remedy: >-
    Put `Delegate=cpu cpuset io memory pids` under `[Service]` in
    `/etc/systemd/system/user@.service.d/delegate.conf`, run `sudo systemctl daemon-reload` and log in
    again. The host must use cgroup v2.
  ask:
    - what: Whether the node runs rootless, and the controllers that it can use
      command: cat /sys/fs/cgroup/cgroup.controllers
      unless: [cgroup.controllers]
  labels: [rootless, cgroups]
  confusable_with: [memory-cgroup-disabled, k3d-node-not-ready]
  sources:
    - https://github.com/k3d-io/k3d/issues/1082
    - https://github.com/k3d-io/k3d/issues/1439
    - https://github.com/k3d-io/k3d/pull/1084
    - https://github.com/k3d-io/k3d/blob/46f3480daa747ba71c155d0f619ce6aba7b95db9/docs/usage/advanced/podman.md

- id: cgroup-v1-refused
  title: Kubernetes 1.35 and later refuse cgroup v1
  products: [k3s, k3d, rke2]
  signatures:
    - kubelet is configured to not run on a host using cgroup v1
  cause: This host uses cgroup v1, on which the kubelet no longer starts by default.
  check: >-
    `/sys/fs/cgroup/cgroup.controllers` does not exist.
  remedy: Move the host to cgroup v2. As a stopgap, pass `--kubelet-arg=fail-cgroupv1=false`.
  for:
    k3d:
      check: >-
        `docker info` shows `Cgroup Version: 1`.
      remedy: >-
        Move Docker's host to cgroup v2. As a stopgap, create the cluster with `--k3s-arg
        "--kubelet-arg=fail-cgroupv1=false@all"`.
  labels: [cgroups, upstream]
  confusable_with: [memory-cgroup-disabled, k3d-node-not-ready]
  sources:
    - https://github.com/NVIDIA/OpenShell/pull/360
    - https://github.com/kubernetes/minikube/issues/22315

- id: selinux-policy-missing
  title: The k3s SELinux policy is not installed
  products: [k3s]
  signatures:
    - Failed to find the k3s-selinux policy
    - Failed to apply container_runtime_exec_t
  when:
    none:
      - text_matches: '\[WARN\] +Failed to (find|apply)'
  sure_when:
    none:
      - text_matches: 'k3s-selinux\S* (is )?already installed|SELinux( status:| is|:) +disabled|\bWSL'
  cause: >-
    The policy package is absent or did not load, often because an air-gapped installation or a skip
    variable bypassed it.
  check: >-
    `rpm -q container-selinux k3s-selinux` shows what is there.
  remedy: >-
    Install `container-selinux` and the `k3s-selinux` RPM that was built for your OS release, then run
    the installer again.
  ask:
    - what: Whether SELinux is on and has loaded the policy
      command: sestatus; sudo semodule -l | grep -e k3s -e container
      unless: [sestatus, semodule -l]
  labels: [selinux, install]
  sources:
    - https://github.com/k3s-io/k3s/issues/1658
    - https://github.com/k3s-io/k3s/issues/8810
    - https://github.com/k3s-io/k3s/issues/6158
    - https://github.com/k3s-io/k3s/issues/7994
    - https://github.com/k3s-io/k3s/issues/1536

- id: overlayfs-unsupported
  title: The data directory's filesystem cannot back overlayfs
  products: [k3s, k3d]
  signatures:
    - snapshotter cannot be enabled for
    - not supported as upperdir
  when:
    line: [overlay, upperdir]
    none:
      - line: ['"fuse-overlayfs" snapshotter cannot', '\"fuse-overlayfs\" snapshotter cannot']
  sure_when:
    none:
      - line: [operation not permitted, permission denied, no such device]
  cause: That is the case with NFS, older ZFS and another overlay.
  check: >-
    `df -T /var/lib/rancher` shows the filesystem.
  remedy: >-
    Put the data directory on local ext4 or xfs (on a volume, when k3s runs in a container). The
    fallback is `--snapshotter=native` or `--snapshotter=fuse-overlayfs`.
  ask:
    - what: Whether the node runs in a container or rootless, and its filesystems
      command: df -T /var/lib/rancher; grep overlay /proc/filesystems
      why: This ending of the line points to missing privileges or a missing kernel module.
      unless: [/proc/filesystems]
  for:
    k3d:
      check: >-
        `docker info` shows the storage driver and its backing filesystem.
      remedy: >-
        Keep Docker's data on local ext4 or xfs. The fallback is to create the cluster with `--k3s-arg
        "--snapshotter=native@all"`.
      ask:
        - what: How Docker runs
          command: docker info
          unless: [Storage Driver]
  labels: [containerd, storage]
  sources:
    - https://github.com/k3s-io/k3s/issues/3266
    - https://github.com/k3s-io/k3s/issues/66
    - https://github.com/k3s-io/k3s/issues/19
    - https://github.com/k3s-io/k3s/issues/12673
    - https://github.com/containerd/containerd/issues/5464

- id: inotify-limit
  title: The host has run out of inotify instances
  products: [k3s, k3d]
  signatures:
    - "failed to create fsnotify watcher: too many open files"
  cause: Container shims use up the limit for each user, which is often only 128.
  check: >-
    `sysctl fs.inotify.max_user_instances` shows the limit.
  remedy: >-
    Raise it on the host, for example with `sudo sysctl -w fs.inotify.max_user_instances=1024`, and
    keep the setting in a file under `/etc/sysctl.d`.
  labels: [kernel]
  confusable_with: [k3d-node-not-ready]
  sources:
    - https://github.com/k3s-io/k3s/issues/10020
    - https://github.com/k3s-io/k3s/issues/10325

- id: disk-pressure-eviction
  title: The node is short of disk space
  products: [k3d, k3s]
  signatures:
    - NodeHasDiskPressure
    - "The node was low on resource: ephemeral-storage"
    - node.kubernetes.io/disk-pressure
  when:
    none:
      - line: ["op=Exists", "key:", toleration]
  sure_when:
    text: [evicted, evicting, EvictionThresholdMet, low on resource, Pending, FailedScheduling, nodes are available]
    none:
      - line: [NodeHasDiskPressure] # an old event of a node that has recovered
        text_matches: 'DiskPressure +False'
  cause: >-
    Free space fell below the kubelet's eviction threshold. That is a percentage, so a large disk can
    trip it with gigabytes left.
  check: >-
    `df -h /var/lib/kubelet /var/lib/rancher` on the node shows how full it is.
  remedy: >-
    Free or add space. If plenty remains, lower the threshold, for example with
    `--kubelet-arg='eviction-hard=imagefs.available<1%,nodefs.available<1%'`.
  ask:
    - what: How full the node's disks are
      command: df -h
      unless: [df -h, Use%]
  for:
    k3d:
      cause: >-
        Free space on the disk that holds Docker's data fell below the kubelet's eviction threshold.
        That is a percentage, so a large disk can trip it with gigabytes left.
      check: >-
        `docker exec k3d-NAME-server-0 df -h /` shows how full it is.
      remedy: >-
        Free or add space. If plenty remains, create the cluster with `--k3s-arg
        '--kubelet-arg=eviction-hard=imagefs.available<1%,nodefs.available<1%@all'`.
  labels: [storage]
  confusable_with: [etcd-space-exceeded, workload-probe-failing]
  sources:
    - https://github.com/k3d-io/k3d/issues/133
    - https://github.com/k3d-io/k3d/blob/46f3480daa747ba71c155d0f619ce6aba7b95db9/docs/faq/faq.md

- id: unknown-or-removed-flag
  title: An option is not accepted by this version or role
  products: [k3s, rke2, k3d]
  signatures:
    - flag provided but not defined
    - "failed to parse kubelet flag: unknown flag"
  when:
    any:
      - line: [kubelet flag, level=fatal, "FATA["]
      - text: [Incorrect Usage]
    none:
      - line: [not defined]
        text_matches: '(k3s|rke2) (etcd-snapshot|secrets-encrypt|certificate|token) *($|\n|-|save|ls|list|prune|delete|rotate|status|create)'
        none:
          - text_matches: '(k3s|rke2)\[\d+\]:.*not defined' # the service said it
  sure_when:
    any:
      - line: [kubelet flag, fatal log from node]
      - text_matches: '(k3s|rke2)([ -](server|agent)|\.service|\[\d+\])|get\.(k3s|rke2)\.io'
  cause: >-
    For example a kubelet argument that Kubernetes has removed, a server's option that was given to an
    agent, or an option and its value in one argument without `=`.
  check: Look for the named flag in `/etc/rancher/{product}/config.yaml` and in the service's unit.
  remedy: Remove or replace the option, and restart.
  ask:
    - what: The whole command that printed this, and where the named option is set
  for:
    k3d:
      check: Look for the named flag among the `--k3s-arg` options, or under `extraArgs` in the configuration.
      remedy: Remove or replace the option, and create the cluster again.
    rke2:
      check: >-
        Look for the named flag in `/etc/rancher/rke2/config.yaml`. The kubelet's early errors appear
        only with the kubelet argument `alsologtostderr=true`.
  labels: [configuration]
  confusable_with: [restricted-node-label, rke2-waiting-for-static-pods]
  sources:
    - https://github.com/rancher/rke2/issues/4384
    - https://github.com/k3s-io/k3s/issues/9598
    - https://github.com/rancher/rke2/pull/8926

- id: restricted-node-label
  title: A kubelet may not give itself that label
  products: [k3s, rke2]
  signatures:
    - labels specified with --node-labels
  when:
    line: [kubernetes.io, k8s.io]
  cause: >-
    Kubernetes reserves most labels under `kubernetes.io`, such as `node-role.kubernetes.io/worker`,
    and the kubelet exits when it is given one.
  check: The error lists the labels.
  remedy: >-
    Take them out of `node-label`, and apply them with `kubectl label node` after the node has joined.
  labels: [configuration]
  confusable_with: [unknown-or-removed-flag, rke2-waiting-for-static-pods]
  sources:
    - https://github.com/k3s-io/k3s/issues/10916
    - https://github.com/k3s-io/k3s/issues/1289

- id: rke2-cis-prerequisites
  title: The host is not prepared for the CIS profile
  products: [rke2]
  signatures:
    - unknown user etcd
    - invalid kernel parameter value
  sure_when:
    any:
      - line: [invalid kernel parameter value]
      - text_matches: '\bcis\b|missing required: user'
        none:
          # Only a server with the profile needs the user.
          - text: [rke2-agent.service]
          - text: [not running in CIS]
            none:
              - text_matches: 'profile\W+cis'
  cause: >-
    The profile checks for an `etcd` user and for certain kernel settings, and refuses to start
    without them. It does not set them itself.
  check: >-
    `id etcd; sysctl vm.overcommit_memory kernel.panic kernel.panic_on_oops` shows what is there.
  remedy: >-
    Create the `etcd` user and group and apply the shipped `rke2-cis-sysctl.conf`, as the hardening
    guide describes.
  ask:
    - what: The node's role and its profile
      command: sudo grep -r profile /etc/rancher/rke2
      unless: ["profile:"]
  labels: [cis, security]
  confusable_with: [rke2-waiting-for-static-pods]
  sources:
    - https://github.com/rancher/rke2/issues/851
    - https://github.com/rancher/rke2/issues/389
    - https://github.com/rancher/rke2/issues/402
    - https://docs.rke2.io/security/hardening_guide/
