# Made-up reports for kb/playbook/entries/symptoms.yaml, and what each entry does about them.

- entry: rke2-waiting-for-static-pods
  product: rke2
  reports:
    - want: asks
      says: The first server is stuck.
      log: |
        level=info msg="Waiting for etcd server to become available"
    - want: silent
      says: The first server is stuck.
      log: |
        level=info msg="Waiting for etcd server to become available"
        level=fatal msg="failed to load the audit policy: yaml: line 3: bad indentation"

- entry: k3d-node-not-ready
  product: k3d
  reports:
    - want: asks
      says: Creation fails.
      log: |
        ERRO[0020] Node k3d-a-server-0 failed to get ready: stopped returning log lines
        ERRO[0020] Failed to create cluster >>> Rolling Back
    - want: silent
      says: Creation fails.
      log: |
        ERRO[0001] Bind for 0.0.0.0:80 failed: port is already allocated
        ERRO[0001] Failed to create cluster >>> Rolling Back

- entry: flannel-subnet-env-missing
  product: k3s
  reports:
    - want: asks
      says: No pod starts.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="flannel" failed (add): open /run/flannel/subnet.env: no such file or directory
    - want: silent
      says: No pod starts.
      log: |
        Warning  FailedCreatePodSandBox  1m  kubelet  plugin type="flannel" failed (add): open /run/flannel/subnet.env: no such file or directory
        level=fatal msg="flannel exited: operation not supported"

- entry: cni-not-initialized
  product: rke2
  reports:
    - want: asks
      says: The node stays NotReady.
      log: |
        E0302 10:00:00.000000 1 kubelet.go:2855] Network plugin returns error: cni plugin not initialized
    - want: silent
      says: A volume fails to mount. This is from the start.
      log: |
        E0302 10:00:00.000000 1 kubelet.go:2855] Network plugin returns error: cni plugin not initialized

- entry: cloud-provider-taint-remains
  product: hetzner-k3s
  reports:
    - want: asks
      says: All pods are Pending.
      log: |
        Warning  FailedScheduling  1m  default-scheduler  1 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}
    - want: silent
      says: A pod is Pending.
      log: |
        tolerations:
        - key: node.cloudprovider.kubernetes.io/uninitialized

- entry: kubelet-tunnel-unavailable
  product: k3s
  reports:
    - want: asks
      says: kubectl logs fails.
      log: |
        Error from server: proxy error from 127.0.0.1:6443 while dialing 10.0.0.7:10250, code 502: 502 Bad Gateway
    - want: silent
      says: An upgrade fails.
      log: |
        level=error msg="failed to find Session for client a"

- entry: workload-probe-failing
  product: k3d
  reports:
    - want: asks
      says: My app restarts.
      log: |
        Warning  Unhealthy  1m  kubelet  Liveness probe failed: connection refused
    - want: silent
      says: My app restarts.
      log: |
        Warning  Unhealthy  1m  kubelet  Liveness probe failed: connection refused
        panic: open /data/index: read-only file system

- entry: pod-crash-loop
  product: k3s
  reports:
    - want: asks
      says: My app fails.
      log: |
        shop-0   0/1   CrashLoopBackOff   9   20m
    - want: silent
      says: My app fails.
      log: |
        shop-0   0/1   CrashLoopBackOff   9   20m
        level=fatal msg="unknown setting \"colour\""

- entry: pod-not-starting
  product: k3s
  reports:
    - want: asks
      says: My app fails.
      log: |
        shop-0   0/1   ImagePullBackOff   0   20m
    - want: silent
      says: My app fails.
      log: |
        shop-0   1/1   Running   0   20m

- entry: service-start-failed
  product: k3s
  reports:
    - want: asks
      says: The installer fails.
      log: |
        Job for k3s.service failed because the control process exited with error code.
    - want: silent
      says: The installer fails.
      log: |
        Job for k3s.service failed because the control process exited with error code.
        level=fatal msg="flannel exited: operation not supported"

- entry: metrics-api-unavailable
  product: k3s
  reports:
    - want: asks
      says: kubectl top fails.
      log: |
        E0302 10:00:00.000000 1 memcache.go:255] couldn't get resource list for metrics.k8s.io/v1beta1: the server is currently unable to handle the request
    - want: silent
      says: My ingress fails.
      log: |
        E0302 10:00:00.000000 1 memcache.go:255] couldn't get resource list for metrics.k8s.io/v1beta1: the server is currently unable to handle the request
