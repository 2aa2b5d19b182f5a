# Made-up reports for kb/playbook/entries/joining.yaml, and what each entry does about them.

- entry: agent-cannot-reach-server
  product: k3s
  reports:
    - want: diagnoses
      says: The second machine never joins.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": read: connection reset by peer"
    - want: asks
      says: The log has this once.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": EOF"
    - want: silent
      says: The second machine never joins.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": x509: certificate signed by unknown authority"
    - want: diagnoses
      says: The worker stays out of the cluster.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": read tcp 127.0.0.1:40112->...reset by peer"
    - want: diagnoses
      says: The worker stays out of the cluster.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": context deadline exc>
    - want: diagnoses
      says: The second server does not join.
      log: |
        level=fatal msg="failed to get CA certs: Get \"https://10.1.1.4:6443/cacerts\": dial tcp 10.1.1.4:6443: connect: no route to host"
    - want: silent
      says: My only server is slow to start its agent.
      log: |
        level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6443/cacerts\": context deadline exceeded"

- entry: node-password-rejected
  product: rke2
  reports:
    - want: diagnoses
      says: I reinstalled one machine.
      log: |
        level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate hostname or contents of '/etc/rancher/node/password' may not match server node-passwd entry"
    - want: silent
      says: It is slow to start.
      log: |
        level=error msg="Node password validation failed: context deadline exceeded"
    - want: diagnoses
      says: The server turns away a machine that I wiped.
      log: |
        level=error msg="Sending HTTP 403 response to 10.1.1.7:40112: unable to verify password for node b: hash does not match"
    - want: silent
      says: The server turns away a new machine.
      log: |
        level=error msg="unable to verify password for node b: etcdserver: leader changed"

- entry: bootstrap-token-mismatch
  product: k3s
  reports:
    - want: diagnoses
      says: I restored onto a new machine.
      log: |
        level=fatal msg="starting kubernetes: preparing server: bootstrap data already found and encrypted with different token"
    - want: silent
      says: Last year we had "bootstrap data already found and encrypted with different token". Today it stops on this.
      log: |
        level=fatal msg="starting kubernetes: creating storage endpoint: pq: role \"kube\" does not exist"

- entry: token-ca-hash-mismatch
  product: k3s
  reports:
    - want: diagnoses
      says: I rebuilt the server.
      log: |
        level=error msg="token CA hash does not match the Cluster CA certificate hash: 4be1 != 90ac"
    - want: silent
      says: It warns on start.
      log: |
        level=warning msg="Cluster CA certificate is not trusted by the host CA bundle, but the token does not include a CA hash"

- entry: critical-config-mismatch
  product: rke2
  reports:
    - want: diagnoses
      says: The third server exits.
      log: |
        level=fatal msg="starting kubernetes: preparing server: failed to validate server configuration: critical configuration value mismatch between servers"
    - want: silent
      says: The third server exits.
      log: |
        level=fatal msg="failed to validate server configuration: not authorized"
    - want: asks
      says: A newer server cannot join, although the files are identical.
      log: |
        level=fatal msg="starting kubernetes: preparing server: failed to validate server configuration: critical configuration value mismatch"

- entry: bootstrap-files-newer
  product: k3s
  reports:
    - want: diagnoses
      says: It stopped after a restart.
      log: |
        level=fatal msg="/var/lib/rancher/k3s/server/cred/passwd newer than datastore and could cause a cluster outage. Remove the file(s) from disk and restart to be recreated from datastore."
    - want: silent
      says: It stopped after a restart.
      log: |
        level=info msg="Reconciling bootstrap data between datastore and disk"
    - want: diagnoses
      says: An older release stopped after a restart.
      log: |
        level=fatal msg="/var/lib/rancher/k3s/server/cred/passwd newer than datastore and could cause cluster outage. Remove the file from disk and restart to be recreated from datastore."

- entry: rke2-wrong-join-port
  product: rke2
  reports:
    - want: diagnoses
      says: The agent does not join.
      log: |
        server: https://10.1.1.4:6443
        level=error msg="failed to get CA certs: https://127.0.0.1:6444/cacerts: 401 Unauthorized"
    - want: asks
      says: The agent does not join.
      log: |
        level=error msg="failed to get CA certs: https://127.0.0.1:6444/cacerts: 401 Unauthorized"
    - want: asks
      says: The agent does not join.
      log: |
        server: https://10.1.1.4:9345
        level=error msg="failed to get CA certs: https://127.0.0.1:6444/cacerts: 401 Unauthorized"

- entry: server-and-agent-same-host
  product: k3s
  reports:
    - want: diagnoses
      says: I started k3s agent beside the server.
      log: |
        level=fatal msg="listen tcp 127.0.0.1:6444: bind: address already in use"
    - want: asks
      says: The server does not start.
      log: |
        level=fatal msg="listen tcp 127.0.0.1:6444: bind: address already in use"
    - want: asks
      says: The server does not start.
      log: |
        level=info msg="To join node to cluster: k3s agent -s https://10.1.1.4:6443 -t ${NODE_TOKEN}"
        level=fatal msg="listen tcp 127.0.0.1:6444: bind: address already in use"
    - want: asks
      says: k3s-agent exits on a machine that had another Kubernetes.
      log: |
        E0302 10:00:00.000000 7 server.go:166] "Failed to listen and serve" err="listen tcp 0.0.0.0:10250: bind: address already in use"
    - want: diagnoses
      says: I put k3s-agent on the same machine as the server.
      log: |
        E0302 10:00:00.000000 7 server.go:166] "Failed to listen and serve" err="listen tcp 0.0.0.0:10250: bind: address already in use"
    - want: silent
      says: The metrics pod crashes wherever k3s-agent runs.
      log: |
        panic: failed to create listener: failed to listen on 0.0.0.0:10250: listen tcp 0.0.0.0:10250: bind: address already in use

- entry: leaf-certificates-expired
  product: k3s
  reports:
    - want: diagnoses
      says: kubectl stopped working today.
      log: |
        Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z
    - want: silent
      says: 'This year kubectl says x509: certificate has expired or is not yet valid.'
      log: |
        Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is before 2025-06-01T08:00:00Z
    - want: silent
      says: kubectl fails after a power cut.
      log: |
        Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is before 2025-06-01T08:00:00Z
    - want: asks
      says: kubectl fails.
      log: |
        Unable to connect to the server: x509: certificate has expired or is not yet valid
    - want: silent
      says: Backups to our object store stopped after a year.
      log: |
        level=error msg="Unable to initialize S3 client: Get \"https://store.example.com/b/\": x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z"
    - want: asks
      says: Our directory login fails.
      log: |
        level=error msg="ldap bind failed: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z"
    - want: asks
      says: kubectl fails with the file that Rancher gave me.
      log: |
        server: https://rancher.example.com/k8s/clusters/c-1
        Unable to connect to the server: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z
    - want: diagnoses
      says: The workers went NotReady.
      log: |
        level=error msg="CA cert validation failed: Get \"https://127.0.0.1:6444/cacerts\": x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z"
    - want: diagnoses
      says: The server refuses its clients.
      log: |
        E0302 10:00:00.000000 7 authentication.go:63] "Unable to authenticate the request" err="[x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z]"
    - want: diagnoses
      says: Helm fails by way of our load balancer.
      log: |
        Error: Kubernetes cluster unreachable: Get "https://api.example.com/version": x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z
    - want: diagnoses
      says: The API is down.
      log: |
        level=error msg="failed to connect to 127.0.0.1:2379: x509: certificate has expired or is not yet valid: current time 2025-03-02T10:00:00Z is after 2025-03-01T08:00:00Z"

- entry: tls-san-missing
  product: k3s
  reports:
    - want: diagnoses
      says: I cannot connect from my laptop.
      log: |
        Unable to connect to the server: x509: certificate is valid for 10.43.0.1, 127.0.0.1, not 203.0.113.9
    - want: silent
      says: Logs fail.
      log: |
        Error from server: Get "https://10.0.0.7:10250/containerLogs/a/b/c": x509: certificate is valid for 127.0.0.1, not 10.0.0.7
    - want: asks
      says: kubectl fails by way of our proxy.
      log: |
        Unable to connect to the server: x509: certificate is valid for ingress.local, not api.example.com
    - want: asks
      says: A pod cannot reach the API.
      log: |
        level=error msg="Get https://10.43.0.1:443/api: x509: certificate is valid for gateway.example.com, not 10.43.0.1"
    - want: diagnoses
      says: I cannot connect by name.
      log: |
        Unable to connect to the server: x509: certificate is valid for kubernetes, kubernetes.default, localhost, not api.example.com

- entry: kubeconfig-wrong-or-missing
  product: rke2
  reports:
    - want: diagnoses
      says: kubectl fails on the worker.
      log: |
        The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - want: silent
      says: kubectl fails.
      log: |
        The connection to the server 127.0.0.1:6443 was refused - did you specify the right host or port?
    - want: diagnoses
      says: Helm cannot install anything.
      log: |
        Error: Kubernetes cluster unreachable: Get "http://localhost:8080/version": dial tcp [::1]:8080: connect: connection refused
    - want: asks
      says: The installation fails.
      log: |
        Job for rke2-server.service failed because the control process exited with error code.
        The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - want: silent
      says: Volumes fail to attach since Monday.
      log: |
        Client Version: v1.31.2
        The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - want: diagnoses
      says: Every kubectl command is refused.
      log: |
        Client Version: v1.31.2
        The connection to the server localhost:8080 was refused - did you specify the right host or port?
    - want: silent
      says: My application fails.
      log: |
        level=error msg="Get http://localhost:8080/api/orders: dial tcp 127.0.0.1:8080: connect: connection refused"
    - want: silent
      says: A test of my forwarded application fails.
      log: |
        Error: Get "http://localhost:8080/version": dial tcp 127.0.0.1:8080: connect: connection refused
    - want: diagnoses
      says: A pod failed to start, and I cannot look at it from the worker.
      log: |
        The connection to the server localhost:8080 was refused - did you specify the right host or port?

- entry: kubeconfig-not-readable
  product: k3s
  reports:
    - want: diagnoses
      says: kubectl fails for my user.
      log: |
        error: error loading config file "/etc/rancher/k3s/k3s.yaml": open /etc/rancher/k3s/k3s.yaml: permission denied
    - want: silent
      says: kubectl fails.
      log: |
        error: open /etc/rancher/k3s/k3s.yaml: no such file or directory
    - want: asks
      says: I installed with --write-kubeconfig-mode 644 and kubectl fails for my user.
      log: |
        error: error loading config file "/etc/rancher/k3s/k3s.yaml": open /etc/rancher/k3s/k3s.yaml: permission denied
