# The built-in products. docs/reading.md explains each field.
#
# A fragment matches whole words, whatever their case and punctuation, after
# times, addresses, ids and most numbers have been dropped from both sides.

# What any program says while all is well.
noise:
  - has been deprecated
  - is deprecated
  - will be removed in a future release
  - already exists, skipping

# What any program says when something else has gone wrong.
symptoms:
  - context deadline exceeded
  - context canceled
  - connection refused
  - connection reset by peer
  - i/o timeout
  - no servers could be reached
  - broken pipe
  - use of closed network connection
  - unexpected EOF
  - timed out waiting for the condition
  - request canceled while waiting for connection
  - TLS handshake timeout
  - Client.Timeout exceeded while awaiting headers
  - Internal Server Error
  - Service Unavailable
  - Bad Gateway
  - exit status
  - Observed a panic
  - Expected success, but got an error
  - The function passed to Eventually
  - test timed out after
  - non-zero return code
  - non-zero exit code
  - signal killed
  - FAILED - RETRYING
  - "make: *** Error"
  - linker command failed

products:
  - name: k3s
    involves: [kubernetes]
    version: {prefix: v, build: k3s, range: "<1.1 || >=1.14, <2"}
    ask:
      version: k3s -v
      logs: journalctl -u k3s -u k3s-agent --no-pager -n 300
    prompts:
      - Environmental Info
      - K3s Version
      - K3s arguments
      - Node(s) CPU architecture, OS, and Version
      - Cluster Configuration
      - Installed K3s
    noise:
      - Failed to get unit file state for nm-cloud-setup.service
      - the token does not include a CA hash
      - Cluster CA certificate is not trusted by the host CA bundle
      - Slow SQL
      - found in config.yaml, skipping
      - Failed to set etcd role label
      - Failed to load kernel module
      - Host iptables-save/iptables-restore tools not found
      - Skipping /usr/local/bin
      - no-op dynamic listener
      - no cached certificate available for preload
      - Tunnel server egress proxy waiting for runtime core
      - runtime core not ready
      - Disabling CPU quotas due to missing
    symptoms:
      - Waiting to retrieve agent configuration; server is not ready
      - Waiting to retrieve kube-proxy configuration; server is not ready
      - Waiting for API server to become available
      - Waiting for etcd server to become available
      - Waiting for control-plane node startup
      - Waiting for containerd startup
      - Waiting for cloud-controller-manager privileges to become available
      - Failed to test data store connection
      - Empty dialer response
      - Failed to connect to proxy
      - Remotedialer proxy error
      - Failed to start Lightweight Kubernetes
      - apiserver not ready
      - "open /run/flannel/subnet.env: no such file or directory"
      - loadFlannelSubnetEnv failed
      - plugin type="flannel" failed (add)

  - name: rke2
    involves: [kubernetes]
    version: {prefix: v, build: rke2r, range: ">=1.18, <2"}
    ask:
      version: rke2 -v
      logs: journalctl -u rke2-server -u rke2-agent --no-pager -n 300
    prompts:
      - RKE2 Version
      - Installed RKE2
    noise:
      - not running in CIS mode
      - No local image available for
    symptoms:
      - Failed to start Rancher Kubernetes Engine
      - Pod for etcd not synced
      - Pod for kube-apiserver not synced
      - Container for etcd not found
      - pod sandbox not found
      - Waiting for cri connection
      - Auto sync endpoints failed
      - latest balancer error
      - Failed to get etcd status

  - name: k3d
    involves: [k3s, kubernetes]
    version: {prefix: v, range: "<1.8 || >=3, <10"}
    ask:
      version: k3d version
      logs: docker logs k3d-NAME-server-0
    prompts:
      - How was the cluster created?
      - k3d cluster create -x A -y B
      - What did you do afterwards?
      - k3d commands?
      - docker commands?
      - OS operations (e.g. shutdown/reboot)?
      - Concise description of what you expected to happen after doing what you described above
      - Screenshots or terminal output
      - If applicable, add screenshots or terminal output (code block) to help explain your problem
      - Which OS & Architecture
      - output of k3d runtime-info
      - Which version of k3d
      - output of k3d version
      - Which version of docker
      - output of docker version and docker info
    symptoms:
      - stopped returning log lines
      - Failed waiting for log message
      - error waiting for log line
      - failed to get ready
      - Failed Cluster Start
      - Failed to start server
      - runtime failed to list nodes
      - docker failed to get containers with labels
      - Failed to get nodes for cluster
      - Failed to create cluster >>> Rolling Back
      - Cluster creation FAILED, all changes have been rolled back
      - Cluster creation FAILED, also FAILED to rollback changes
      - Try to delete it manually
      - Try to delete them manually
      - Failed to run tools container for cluster
      - Failed to add one or more
      - Failed to create node
      - Failed to create container
      - Failed to delete container
      - is running=true in status=restarting
      - encountered fatal log from node

  - name: hetzner-k3s
    involves: [k3s, kubernetes]
    version: {prefix: v, range: "<1.2 || >=2, <10", keys: [Version]}
    ask:
      version: hetzner-k3s --version
      logs: DEBUG=true hetzner-k3s create --config cluster.yaml
    symptoms:
      - Waiting for successful ssh connectivity
      - Waiting for instance to be powered on
      - Error creating instance
      - SSH command failed
      - Unhandled exception in spawn
      - Tasker::Timeout
      - Some information in the configuration file requires your attention

  - name: kubernetes
    aliases: [k8s]
    component: true
    version: {prefix: v, range: "1.x"}
    ask:
      version: kubectl version
    noise:
      - invalid capacity 0 on image filesystem
      - CPU quota undefined
      - Image garbage collection failed once
      - TLS handshake error
      - "remote error: tls: bad certificate"
      - No files matching import glob pattern
      - NodeHasNoDiskPressure
      - Nameserver limits exceeded
      - Nameserver limits were exceeded
      - no RequestInfo found in the context
      - because it has no resources
      - Skipping pod synchronization
      - the object has been modified; please apply your changes to the latest version
      - Failed to get the info of the filesystem with mountpoint
      - unable to find data in memory cache
      - "Eviction manager: failed to get summary stats"
      - Failed to update statusUpdateNeeded field in actual state of world
      - Flexvolume plugin directory
      - "Neither --kubeconfig nor --master was specified"
      - Kube-proxy configuration may be incomplete or incorrect
      - Error updating APIService
      - due to client-side throttling
      - Failed to get node when trying to set owner ref to the node lease
      - Error getting the current node from lister
      - Failed to check if disk space is available for the runtime
      - Unable to remove old endpoints from kubernetes service
      - Found stale data, removed previous endpoints on kubernetes service
      - loading OpenAPI spec for
      - failed to download v1beta1.metrics.k8s.io
    symptoms:
      - Failed to ensure lease exists
      - CrashLoopBackOff
      - ImagePullBackOff
      - ErrImagePull
      - ContainerCreating
      - NotReady
      - Back-off restarting failed container
      - restarting failed container
      - Back-off pulling image
      - Error syncing pod, skipping
      - failed to StartContainer
      - Failed to create pod sandbox
      - failed to setup network for sandbox
      - Readiness probe failed
      - Liveness probe failed
      - Startup probe failed
      - HTTP probe failed with statuscode
      - Kubelet stopped posting node status
      - Container runtime network not ready
      - Network plugin returns error
      - NetworkPluginNotReady
      - cni plugin not initialized
      - couldn't get resource list for metrics.k8s.io
      - couldn't get current server API group list
      - the server is currently unable to handle the request
      - unable to retrieve the complete list of server APIs
      - stale GroupVersion discovery
      - did you specify the right host or port
      - Unable to connect to the server
      - node.cloudprovider.kubernetes.io/uninitialized
      - nodes are available
      - that the pod didn't tolerate
      - Preemption is not helpful for scheduling
      - No preemption victims found for incoming pod
      - Error getting node
      - Unable to register node with API server
      - Reconciler error
      - combined from similar events

  - name: systemd
    component: true
    noise:
      - Found left-over process
      - "Loaded: loaded"
      - This usually indicates unclean termination of a previous run
      - remains running after unit stopped
    symptoms:
      - Main process exited
      - Failed with result
      - failed because the control process exited with error code
      - failed because a timeout was exceeded
      - status=1/FAILURE
      - See systemctl status
      - and journalctl -xe
      - and journalctl -xeu
      - Start request repeated too quickly
      - entered failed state
      - Unable to start service
      - has finished with a failure
      - the job result is failed
      - A start job for unit
      - "Result: exit-code"

  - name: docker
    aliases: [docker engine, docker-ce, dockerd]
    component: true
    version: {range: ">=17", keys: [Server Version, Version, Engine]}
    ask:
      version: docker version
      logs: docker info
    noise:
      - No swap limit support
      - No blkio throttle
      - bridge-nf-call-iptables is disabled
      - bridge-nf-call-ip6tables is disabled
      - daemon is not using the default seccomp profile

  - name: podman
    component: true

  - name: containerd
    component: true
    noise:
      - skip loading plugin
      - could not use snapshotter
      - devmapper not configured
      - failed to load cni during init
      - cleaning up after shim disconnected
      - no OpenTelemetry endpoint

  - name: crictl
    aliases: [cri-tools]
    component: true
    version: {prefix: v}

  - name: runc
    component: true

  - name: etcd
    component: true
    version: {prefix: v}
    noise:
      - simple token is not cryptographically signed
      - apply request took too long
      - Running http and grpc server on single port
      - it isn't recommended to use default name
    symptoms:
      - retrying of unary invoker failed
      - prober detected unhealthy status

  - name: helm
    component: true
    version: {prefix: v}

  - name: rancher
    component: true
    version: {prefix: v, range: "2.x"}

  - name: maven
    component: true
    noise:
      - To see the full stack trace of the errors
      - Re-run Maven using the -X switch
      - For more information about the errors and possible solutions
      - After correcting the problems, you can resume the build
    symptoms:
      - "Tests run: Failures: Errors: Skipped: Time elapsed: FAILURE"
      - There are test failures

  - name: go
    aliases: [golang]
    component: true
    version: {prefix: go, range: "1.x"}
