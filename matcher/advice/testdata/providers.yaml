# Made-up reports for kb/playbook/entries/providers.yaml, and what each entry does about them.

- entry: k3d-host-alias-lost
  product: k3d
  reports:
    - want: diagnoses
      says: It fails after I reboot.
      log: |
        ** server can't find host.k3d.internal: NXDOMAIN
    - want: asks
      says: It fails.
      log: |
        ** server can't find host.k3d.internal: NXDOMAIN
    - want: silent
      says: My ingress fails after a reboot.
      log: |
        INFO[0011] Injecting records for hostAliases (incl. host.k3d.internal) into CoreDNS configmap...
    - want: silent
      says: The server fails after a restart.
      log: |
        DEBU[0004] Hostname 'host.k3d.internal' resolved to address '192.168.65.2'
    - want: asks
      says: It fails on a new cluster. OS operations (e.g. shutdown/reboot)? None.
      log: |
        ** server can't find host.k3d.internal: NXDOMAIN
    - want: diagnoses
      says: Since a reboot host.k3d.internal cannot be resolved to anything.

- entry: k3d-host-docker-internal
  product: k3d
  reports:
    - want: diagnoses
      says: kubectl fails on Windows.
      log: |
        Unable to connect to the server: dial tcp: lookup host.docker.internal: no such host
    - want: silent
      says: A volume fails on Windows.
      log: |
        Kubernetes control plane is running at https://host.docker.internal:50123
    - want: diagnoses
      says: Helm fails on Windows.
      log: |
        Error: Kubernetes cluster unreachable: Get "https://host.docker.internal:50123/version": dial tcp 192.168.1.9:50123: i/o timeout
    - want: silent
      says: My pod cannot call a service on Windows.
      log: |
        level=error msg="Post https://host.docker.internal:8443/orders: dial tcp: lookup host.docker.internal: no such host"
    - want: silent
      says: kubectl fails on Windows.
      log: |
        E0302 10:00:00.000000 7 memcache.go:265] couldn't get current server API group list: Get "https://host.docker.internal:50123/api?timeout=32s": EOF
    - want: diagnoses
      says: kubectl hangs on Windows.
      log: |
        Unable to connect to the server: Get "https://host.docker.internal:50123/api": net/http: request canceled while waiting for connection

- entry: k3d-conntrack-max
  product: k3d
  reports:
    - want: diagnoses
      says: The node restarts since a kernel update.
      log: |
        F0302 10:00:00.000000 7 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied
    - want: asks
      says: It fails in LXC on Proxmox.
      log: |
        F0302 10:00:00.000000 7 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied
    - want: silent
      says: The load balancer never comes up.
      log: |
        level=error msg="Failed to set sysctl: open /proc/sys/net/netfilter/nf_conntrack_max: permission denied"

- entry: k3d-dns-fix-colima
  product: k3d
  reports:
    - want: diagnoses
      says: No pod starts under Colima.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp: lookup registry-1.docker.io: Try again
    - want: diagnoses
      says: No pod starts.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp: lookup registry-1.docker.io: Try again
        $ docker info
         Server Version: 24.0.7
         Cgroup Version: 2
         Total Memory: 3.8GiB
         Name: colima
    - want: silent
      says: No pod starts under Docker Desktop.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  failed to get sandbox image "rancher/mirrored-pause:3.6": failed to pull image: Head "https://registry-1.docker.io/v2/rancher/mirrored-pause/manifests/3.6": dial tcp: lookup registry-1.docker.io: Try again
    - want: silent
      says: No cluster can be created under Colima.
      log: |
        ERRO[0010] docker failed to pull image: Error response from daemon: Get "https://registry-1.docker.io/v2/": dial tcp: lookup registry-1.docker.io on 192.168.5.3:53: i/o timeout

- entry: hetzner-ssh-wait
  product: hetzner-k3s
  reports:
    - want: diagnoses
      says: Creation is stuck here. My key has a passphrase.
      log: |
        Waiting for successful ssh connectivity with server demo-master1...
    - want: silent
      says: The load balancer fails.
      log: |
        Waiting for successful ssh connectivity with server demo-master1...
        ...server demo-master1 is now up.
    - want: diagnoses
      says: Creation is stuck here.
      log: |
        enable_public_net_ipv4: false
        Waiting for successful ssh connectivity with server demo-master1...
    - want: asks
      says: Creation is stuck here. The key has no passphrase.
      log: |
        Waiting for successful ssh connectivity with server demo-master1...
    - want: silent
      says: A change of the firewall fails.
      log: |
        Waiting for successful ssh connectivity with server demo-master1...
    - want: diagnoses
      says: Hanging here, on servers without public IPs.
      log: |
        Waiting for successful ssh connectivity with server demo-master1...

- entry: hetzner-uppercase-cluster-name
  product: hetzner-k3s
  reports:
    - want: diagnoses
      says: Pods stay pending.
      log: |
        cluster_name: MyShop
        E0302 10:00:00.000000 1 route_controller.go:118] Could not create route: hcops/AllServersCache.getCache: not found
    - want: asks
      says: Pods stay pending.
      log: |
        cluster_name: myshop
        E0302 10:00:00.000000 1 route_controller.go:118] Could not create route: hcops/AllServersCache.getCache: not found

- entry: vsphere-csi-config-empty
  product: rke2
  reports:
    - want: diagnoses
      says: The vSphere CSI controller crashes.
      log: |
        level=error msg="failed to read config: no Virtual Center hosts defined"
    - want: silent
      says: The vSphere CSI controller crashes.
      log: |
        level=error msg="Cannot complete login due to an incorrect user name"
    - want: diagnoses
      says: The vSphere CSI controller crashes.
      log: |
        level=error msg="failed to run the driver. Err: +8:16: empty subsection name"
    - want: asks
      says: A vSphere volume fails to mount.
      log: |
        level=error msg="Failed to get config params from env. Err: no Virtual Center hosts defined"
