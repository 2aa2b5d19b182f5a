# Lines that many faults produce. These entries ask, and never diagnose.
# docs/playbook.md explains the fields.

- id: rke2-waiting-for-static-pods
  title: rke2 is waiting for its static pods
  products: [rke2]
  signatures:
    - Waiting for etcd server to become available
    - "Waiting to retrieve kube-proxy configuration; server is not ready"
    - Container for etcd not found
    - "Failed to test data store connection: context deadline exceeded"
  symptom: true
  when:
    any:
      - repeats: 2
      - says: [stuck, hang, forever, never, loop, minutes, start]
  ask:
    - what: The kubelet's and containerd's logs, which say why etcd or the API server has not started
      command: sudo tail -n 100 /var/lib/rancher/rke2/agent/logs/kubelet.log /var/lib/rancher/rke2/agent/containerd/containerd.log
      unless: [kubelet.log, containerd.log]
    - what: The static pods' own logs
      command: sudo bash -c 'tail -n 50 /var/log/pods/kube-system_{etcd,kube-apiserver}-*/*/*.log'
      unless: [/var/log/pods, crictl logs]
    - what: The configuration
      command: sudo grep -v token /etc/rancher/rke2/config.yaml
      unless: [config.yaml]
  confusable_with:
    - etcd-quorum-lost
    - etcd-member-ip-changed
    - unknown-or-removed-flag
    - rke2-cis-prerequisites
    - restricted-node-label
  sources:
    - https://github.com/rancher/rke2/issues/5052
    - https://github.com/rancher/rke2/issues/4972
    - https://github.com/rancher/rke2/issues/5570
    - https://github.com/rancher/rke2/issues/5249
    - https://github.com/rancher/rke2/issues/3711

- id: k3d-node-not-ready
  title: A k3d node did not start
  products: [k3d]
  signatures:
    - stopped returning log lines
    - Failed waiting for log message
    - "Failed to create cluster >>> Rolling Back"
  symptom: true
  when:
    text: [stopped returning log lines, waiting for log, failed to get ready]
  ask:
    - what: The log of the node that the error names
      command: docker logs k3d-NAME-server-0
      why: The rollback deletes it, so create the cluster again with `--no-rollback` first.
      unless: [docker logs, podman logs]
    - what: The runtime's details
      command: docker info
      unless: [Cgroup Version, cgroupversion, Cgroup Driver]
  confusable_with:
    - rootless-cgroup-delegation
    - memory-cgroup-disabled
    - k3d-conntrack-max
    - cgroup-v1-refused
    - inotify-limit
  sources:
    - https://github.com/k3d-io/k3d/issues/385
    - https://github.com/k3d-io/k3d/issues/873
    - https://github.com/k3d-io/k3d/issues/315
    - https://github.com/k3d-io/k3d/issues/417
    - https://github.com/k3d-io/k3d/issues/733

- id: flannel-subnet-env-missing
  title: Flannel has not finished starting on the node
  products: [k3s, k3d]
  signatures:
    - "/run/flannel/subnet.env: no such file or directory"
  symptom: true
  ask:
    - what: The node's own log
      command: journalctl -u k3s -u k3s-agent --no-pager -n 300
      why: The missing `subnet.env` only shows that flannel has not started, and the log says why.
      unless: [journalctl -u, Starting k3s]
  for:
    k3d:
      ask:
        - what: The node's own log
          command: docker logs k3d-NAME-server-0
          why: The missing `subnet.env` only shows that flannel has not started, and the log says why.
          unless: [docker logs, Starting k3s]
  labels: [flannel, cni, networking]
  confusable_with: [vxlan-module-missing, netfilter-modules-missing, metrics-api-unavailable, cni-not-initialized]
  sources:
    - https://github.com/k3d-io/k3d/issues/1258
    - https://github.com/k3s-io/k3s/issues/7028
    - https://github.com/k3s-io/k3s/issues/11619
    - https://github.com/k3s-io/k3s/issues/122

- id: cni-not-initialized
  title: The runtime has no CNI configuration yet
  products: [rke2, k3s]
  signatures:
    - cni plugin not initialized
  symptom: true
  when:
    any:
      - text: [NotReady, not ready]
      - repeats: 2
  ask:
    - what: The state of the CNI's pods and of their helm-install job, with the log of any that fails
      command: kubectl -n kube-system get pods -o wide
      unless: [RESTARTS]
    - what: containerd's log, and any custom containerd template
      command: sudo tail -n 100 /var/lib/rancher/{product}/agent/containerd/containerd.log
      unless: [containerd.log]
  labels: [cni]
  confusable_with:
    - containerd-template-stale
    - flannel-subnet-env-missing
    - registry-unreachable
    - rke2-canal-token-expired
  sources:
    - https://github.com/rancher/rke2/issues/3823
    - https://github.com/rancher/rke2/issues/4476

- id: cloud-provider-taint-remains
  title: The cloud controller has not initialised the nodes
  products: [hetzner-k3s, k3s, rke2]
  signatures:
    - node.cloudprovider.kubernetes.io/uninitialized
  symptom: true
  when:
    text: [Pending, FailedScheduling, untolerated, "didn't tolerate"]
    none:
      - line: ["op=Exists", "key:"]
  ask:
    - what: The log of the cloud controller manager, which lifts this taint once it has set a node up
      command: kubectl -n kube-system logs CLOUD-CONTROLLER-MANAGER-POD
      why: Removing the taint by hand would only hide the fault.
      unless: [node_controller.go, controllermanager.go]
  labels: [cloud provider]
  confusable_with: [hetzner-uppercase-cluster-name, vsphere-csi-config-empty, hetzner-ssh-wait]
  sources:
    - https://github.com/vitobotta/hetzner-k3s/issues/465
    - https://github.com/vitobotta/hetzner-k3s/issues/133
    - https://github.com/vitobotta/hetzner-k3s/issues/376
    - https://github.com/vitobotta/hetzner-k3s/issues/397
    - https://github.com/k3s-io/k3s/issues/7033

- id: kubelet-tunnel-unavailable
  title: The API server cannot reach a kubelet through its tunnel
  products: [k3s]
  signatures:
    - "proxy error from 127.0.0.1:6443 while dialing"
    - failed to find Session for client
  symptom: true
  when:
    text: ["502", "503", kubectl logs, kubectl exec]
  ask:
    - what: Whether each server has a tunnel from that node
      command: journalctl -u k3s --no-pager | grep 'Handling backend connection request' | tail
      unless: [Handling backend connection request]
    - what: The node's log, and any kubelet or `bind-address` options
      command: journalctl -u k3s-agent --no-pager -n 300
      unless: [Connecting to proxy]
  labels: [networking]
  confusable_with: [wrong-interface-selected, node-password-rejected]
  sources:
    - https://github.com/k3s-io/k3s/issues/6698
    - https://github.com/k3s-io/k3s/issues/8495
    - https://github.com/k3s-io/k3s/issues/11418

- id: workload-probe-failing
  title: A pod's probes fail
  products: [k3d, k3s, rke2]
  signatures:
    - Readiness probe failed
    - Liveness probe failed
  symptom: true
  ask:
    - what: The failing pod's own log
      command: kubectl logs --previous -n NAMESPACE POD
      why: A failed probe only shows that the application is not answering.
      unless: [kubectl logs, k logs, " logs -n", " logs -f", pod logs]
  for:
    k3d:
      ask:
        - what: The failing pod's own log
          command: kubectl logs --previous -n NAMESPACE POD
          why: A failed probe only shows that the application is not answering.
          unless: [kubectl logs, k logs, " logs -n", " logs -f", pod logs]
        - what: The memory that Docker has
          command: docker info | grep 'Total Memory'
          unless: [Total Memory]
  confusable_with: [host-firewall-blocks-pods, disk-pressure-eviction]
  sources:
    - https://github.com/k3d-io/k3d/issues/498

- id: pod-crash-loop
  title: A container keeps exiting
  products: [k3s, rke2, k3d, hetzner-k3s]
  signatures:
    - CrashLoopBackOff
    - Back-off restarting failed container
  symptom: true
  ask:
    - what: The crashing container's own log
      command: kubectl logs --previous -n NAMESPACE POD
      why: >-
        `CrashLoopBackOff` only shows that it keeps exiting.
      unless: [kubectl logs, k logs, " logs -n", " logs -f", pod logs]
    - what: Its last state and events
      command: kubectl describe pod -n NAMESPACE POD
      unless: [Last State, kubectl describe]

- id: pod-not-starting
  title: A pod's image or sandbox is not ready
  products: [k3s, rke2, k3d, hetzner-k3s]
  signatures:
    - ImagePullBackOff
    - ErrImagePull
    - ContainerCreating
  symptom: true
  ask:
    - what: The pod's events, which say what it is waiting for
      command: kubectl describe pod -n NAMESPACE POD
      unless: ["Events:", kubectl describe, Failed to pull image, Failed to create pod sandbox]

- id: service-start-failed
  title: The service did not start
  products: [k3s, rke2]
  signatures:
    - failed because the control process exited with error code
    - status=1/FAILURE
  symptom: true
  when:
    none:
      - product: [k3d]
  ask:
    - what: The service's own log
      command: journalctl -u '{product}*' --no-pager -n 300
      why: systemd's message only shows that it exited.
      unless: [level=fatal, level=error]

- id: metrics-api-unavailable
  title: metrics-server cannot be reached
  products: [k3s, k3d, rke2]
  signatures:
    - "couldn't get resource list for metrics.k8s.io/v1beta1"
  symptom: true
  when:
    says: [metrics, kubectl top]
  ask:
    - what: The state of the system's pods
      command: kubectl -n kube-system get pods -o wide
      unless: [RESTARTS]
    - what: The log of metrics-server and, behind a proxy, your `NO_PROXY`
      command: kubectl -n kube-system logs deploy/metrics-server
      unless: [scraper.go, " logs "]
  for:
    rke2:
      ask:
        - what: The log of metrics-server and, behind a proxy, your `NO_PROXY`
          command: kubectl -n kube-system logs deploy/rke2-metrics-server
          unless: [scraper.go, " logs "]
  confusable_with: [host-firewall-blocks-pods, vxlan-traffic-dropped, flannel-subnet-env-missing]
  sources:
    - https://github.com/k3s-io/k3s/issues/7191
    - https://github.com/k3s-io/k3s/issues/7427
    - https://github.com/k3s-io/k3s/issues/7286
