# Nodes that cannot join a cluster, and the tokens and certificates that they join with.
# docs/playbook.md explains the fields.

- id: agent-cannot-reach-server
  title: A joining node cannot reach the server
  products: [k3s, rke2]
  signatures:
    - failed to get CA certs
  when:
    none:
      - line: ["x509:", "401 Unauthorized", "403 Forbidden", "503 Service Unavailable", HTTP response to HTTPS]
      - line: ["127.0.0.1:6443/", "127.0.0.1:9345/"] # a server that is waiting for itself
  sure_when:
    line: [reset by peer, EOF, timeout, deadline exc, no route to host, no such host]
    any:
      - repeats: 2
      - says: [join, register, agent, worker]
    none:
      - text: ["10.0.2.15:6443", "bind: address already in use", "token CA hash does not match", "Node password rejected", "not a member of the etcd cluster"]
  cause: >-
    The node cannot reach the server: usually a firewall, a wrong address, or a `.local` name, which
    {product} cannot look up. The `127.0.0.1:6444` that the line may show is only the node's own load
    balancer in front of the real server.
  check: On the joining node, `curl -vk https://SERVER:6443/cacerts` should print a certificate.
  remedy: >-
    Open the server's port to the node, and join by IP address, a hosts entry or an ordinary DNS name.
    If the server itself is not up, start with its log.
  ask:
    - what: What the joining node gets from the server
      command: curl -vk https://SERVER:6443/cacerts
      unless: [curl -vk, curl -k]
  for:
    rke2:
      check: On the joining node, `curl -vk https://SERVER:9345/cacerts` should print a certificate.
      ask:
        - what: What the joining node gets from the server
          command: curl -vk https://SERVER:9345/cacerts
          unless: [curl -vk, curl -k]
  labels: [networking]
  confusable_with:
    - token-ca-hash-mismatch
    - node-password-rejected
    - etcd-member-ip-changed
    - wrong-interface-selected
    - server-and-agent-same-host
    - rke2-wrong-join-port
  sources:
    - https://github.com/k3s-io/k3s/issues/1395
    - https://github.com/k3s-io/k3s/issues/6159
    - https://github.com/k3s-io/k3s/issues/2852
    - https://github.com/k3s-io/k3s/issues/9748
    - https://github.com/k3s-io/k3s/issues/2427

- id: node-password-rejected
  title: The cluster remembers another password for this node name
  products: [k3s, rke2, hetzner-k3s]
  signatures:
    - Node password rejected
    - Node password validation failed
    - unable to verify password for node
  when:
    line: [rejected, validation failed, hash does not match]
    none:
      - line: [deadline exceeded, core not ready, apiserver not ready, webhook, timeout, connection refused]
  cause: >-
    Either two machines share a hostname, or this one was rebuilt and lost
    `/etc/rancher/node/password`.
  check: >-
    Compare the age shown by `kubectl -n kube-system get secret NODE.node-password.{product}` with the
    time of the reinstall.
  remedy: >-
    Give each node a unique name, with `--node-name` or `--with-node-id`. To reuse a name, make sure
    that the old machine is gone and run `kubectl delete node NODE`. Delete the secret too if it
    is still there.
  for:
    hetzner-k3s:
      check: >-
        Compare the age shown by `kubectl -n kube-system get secret NODE.node-password.k3s` with the
        time when the instance was recreated.
      remedy: >-
        Make sure that the old instance is gone and run `kubectl delete node NODE`. Delete the
        secret too if it is still there. The new instance can then register.
  labels: [agent]
  confusable_with: [agent-cannot-reach-server, kubelet-tunnel-unavailable]
  sources:
    - https://github.com/k3s-io/k3s/issues/802
    - https://github.com/k3s-io/k3s/issues/6054
    - https://github.com/k3s-io/k3s/issues/663
    - https://github.com/rancher/rke2/issues/7372
    - https://github.com/vitobotta/hetzner-k3s/issues/390
    - https://github.com/k3s-io/docs/blob/b456618dbe0c16a6be75c2bf4f6cbff384312cf1/docs/architecture.md

- id: bootstrap-token-mismatch
  title: The server was started with another token than the datastore's
  products: [k3s, rke2]
  signatures:
    - bootstrap data already found and encrypted with different token
  cause: >-
    The datastore's bootstrap data is encrypted with the cluster's server token, and this server was
    started, joined or restored with a different one.
  check: >-
    Compare the configured token with `/var/lib/rancher/{product}/server/token` on an original server.
    Do not post either.
  remedy: >-
    Start with the original token, or for a snapshot with the token that was current when it was
    taken. Leave the bootstrap rows in the datastore: they hold the cluster's certificate authorities.
  labels: [ha, datastore]
  confusable_with: [token-ca-hash-mismatch, bootstrap-files-newer, critical-config-mismatch]
  sources:
    - https://github.com/rancher/rke2/issues/2410
    - https://github.com/k3s-io/k3s/issues/3888
    - https://github.com/k3s-io/k3s/issues/4640
    - https://github.com/k3s-io/k3s/issues/4910
    - https://github.com/k3s-io/docs/blob/016306971363a6466b7d665c5644fd578883ac08/docs/cli/token.md

- id: token-ca-hash-mismatch
  title: The token is for another cluster's CA
  products: [k3s, rke2]
  signatures:
    - token CA hash does not match the Cluster CA certificate hash
  cause: >-
    A `K10` token embeds a hash of the cluster's CA, and the server that answered presented a
    different CA. The token belongs to another cluster or an earlier installation, or the URL leads
    somewhere else.
  check: >-
    Compare the characters between `K10` and `::` with those in
    `/var/lib/rancher/{product}/server/token` on the server.
  remedy: >-
    Copy the current token from the server and check the join URL. Dropping the hash would only switch
    off the check of the server's identity.
  labels: [pki]
  confusable_with: [agent-cannot-reach-server, bootstrap-token-mismatch]
  sources:
    - https://github.com/k3s-io/k3s/issues/3727
    - https://github.com/rancher/rke2/issues/3214
    - https://github.com/rancher/rke2-docs/issues/59
    - https://github.com/k3s-io/docs/blob/016306971363a6466b7d665c5644fd578883ac08/docs/cli/token.md

- id: critical-config-mismatch
  title: A joining server's options differ from the cluster's
  products: [k3s, rke2]
  signatures:
    - critical configuration value mismatch
    - critical configuration mismatched
  sure_when:
    none:
      - says: [same config, identical]
        none:
          - text: [critical configuration mismatched] # this line names the option
  cause: >-
    Cluster-wide options, such as the CIDRs, the flannel backend, network policy and secrets
    encryption, must be the same on every server.
  check: >-
    The warning just before the fatal line names the option. Older releases show it only with
    `--debug`.
  remedy: >-
    Give every server the same values for those options, in `/etc/rancher/{product}/config.yaml` or on
    the command line.
  ask:
    - what: The lines before the fatal one, from a start with `--debug`, and each server's version
      why: They name the option that differs.
  labels: [ha]
  confusable_with: [bootstrap-token-mismatch]
  sources:
    - https://github.com/k3s-io/k3s/issues/12745
    - https://github.com/k3s-io/k3s/issues/4579
    - https://github.com/k3s-io/k3s/issues/6448
    - https://github.com/k3s-io/k3s/issues/4677
    - https://github.com/k3s-io/k3s/issues/6678

- id: bootstrap-files-newer
  title: Credential files on disk are newer than the datastore's
  products: [k3s, rke2]
  signatures:
    - newer than datastore and could cause
  cause: >-
    The named files differ from the datastore's copy and are newer. That has followed a change of
    token, and a 2024 regression in CA rotation.
  check: The fatal line names the files. Did the token or the certificates change recently?
  remedy: >-
    Back up `/var/lib/rancher/{product}/server` and set the original token explicitly, then move only
    the named files aside and restart. Without the token set, a later restart can fail with a token
    mismatch.
  labels: [pki, ha]
  confusable_with: [bootstrap-token-mismatch]
  sources:
    - https://github.com/k3s-io/k3s/issues/11014
    - https://github.com/k3s-io/k3s/issues/4910
    - https://github.com/rancher/rke2/issues/4034

- id: rke2-wrong-join-port
  title: The node is joining on port 6443 instead of 9345
  products: [rke2]
  signatures:
    - "/cacerts: 401 Unauthorized"
  sure_when:
    any:
      - line: [":6443/cacerts"]
      - text_matches: '(server:|RKE2_URL=|--server[ =])\s*["'']?https://\S+:6443'
  cause: >-
    rke2 registers nodes on port 9345. Port 6443 is only the Kubernetes API, which refuses the
    request.
  check: >-
    `grep server: /etc/rancher/rke2/config.yaml` shows the port.
  remedy: >-
    Set `server: https://SERVER:9345`, and forward that port on any load balancer.
  ask:
    - what: The address that the node joins by
      command: "grep server: /etc/rancher/rke2/config.yaml"
      unless: ["server: https://"]
  labels: [networking]
  confusable_with: [agent-cannot-reach-server]
  sources:
    - https://github.com/rancher/rke2/issues/165
    - https://github.com/rancher/rke2-docs/blob/9477b7b1df1f0bd431cdabbb39fbdcd21cb82602/docs/install/quickstart.md

- id: server-and-agent-same-host
  title: A server and an agent are running on one host
  products: [k3s]
  signatures:
    - "127.0.0.1:6444: bind: address already in use"
    - "10250: bind: address already in use"
  when:
    none:
      - line: ["failed to listen on 0.0.0.0:10250"] # a pod, such as metrics-server
  sure_when:
    any:
      - line: [":6444"]
      - says: [same host, same machine, same node, same server, same VM]
    # Not the `k3s agent -s` that every server logs as a hint.
    text_matches: 'k3s-agent|K3S_URL|k3s agent($|[^ ]| [^-]| --)|error starting load balancer'
    none:
      - text: [microk8s, kubeadm, minikube]
  cause: >-
    A server includes the agent, so a separate agent on the same host competes with it for ports. So
    does a copy that is started by hand while the service runs.
  check: >-
    `sudo ss -ltnp` shows which process holds the port.
  remedy: >-
    Run one copy at a time. If the host is a server, turn its separate agent off with `sudo systemctl
    disable --now k3s-agent`.
  ask:
    - what: Which process holds the port
      command: sudo ss -ltnp
      unless: [ss -, netstat -, lsof -]
  labels: [agent]
  confusable_with: [agent-cannot-reach-server]
  sources:
    - https://github.com/k3s-io/k3s/issues/5973
    - https://github.com/k3s-io/k3s-ansible/issues/122
    - https://github.com/k3s-io/docs/blob/b456618dbe0c16a6be75c2bf4f6cbff384312cf1/docs/architecture.md

- id: leaf-certificates-expired
  title: The cluster's certificates have expired
  products: [k3s, rke2]
  signatures:
    - "x509: certificate has expired or is not yet valid"
  when:
    none:
      - line: [is before, pull, /v2/, webhook]
      - line: ["https://"] # some other host's certificate
        none:
          - line: [":6443", ":6444", ":9345", ":10250", 10.43.0.1, cluster unreachable, API group list]
  sure_when:
    all:
      - any:
          - line: [Unable to connect to the server, cluster unreachable, API group list, authenticate the request]
          - line: [":6443", ":6444", ":9345", ":10250", 10.43.0.1, "127.0.0.1:2379"]
          - says: [kubectl, kubeconfig]
            none: [logged: true]
      - any:
          - line: [is after]
          - says: [year, 365 days, 12 months]
    none:
      - text: [/k8s/clusters/] # Rancher's proxy, which has its own certificate
  cause: >-
    Client and server certificates last 365 days and are renewed only when the service starts. A
    kubeconfig that was copied elsewhere keeps its old client certificate.
  check: >-
    `sudo openssl x509 -noout -enddate -in /var/lib/rancher/{product}/server/tls/client-admin.crt`
    prints the date.
  remedy: >-
    Restart the service on each node, servers one at a time, then copy the kubeconfig again. Releases
    before v1.19 had bugs in renewal, and in one older report the `{product}-serving` certificate
    survived the restart.
  ask:
    - what: The node's clock and the certificate's dates
      command: date -u; sudo openssl x509 -noout -dates -in /var/lib/rancher/{product}/server/tls/client-admin.crt
      unless: [notAfter, Not After]
  labels: [pki, certificates]
  confusable_with: [tls-san-missing, registry-ca-untrusted, rke2-canal-token-expired]
  sources:
    - https://github.com/k3s-io/k3s/issues/1621
    - https://github.com/k3s-io/k3s/issues/9954
    - https://github.com/k3s-io/k3s/issues/5163
    - https://github.com/k3s-io/k3s/issues/8762
    - https://github.com/k3s-io/k3s/issues/770
    - https://github.com/k3s-io/docs/blob/05051a0af77359b7c5815c28c48f527815c4e75e/docs/advanced.md

- id: tls-san-missing
  title: The API certificate does not cover the address in use
  products: [k3s, rke2, k3d]
  signatures:
    - "x509: certificate is valid for"
  when:
    line: [kubernetes.default, 10.43.0.1, ":6443", ":9345", Unable to connect to the server]
    none:
      - line: [":10250", ":4443", webhook, /v2/, pull, scrape, ":2379", ":2380", dialing backend]
  sure_when:
    # The names show whose certificate it is. The comma leaves out the one after "not".
    line: ["kubernetes.default,", "10.43.0.1,", "127.0.0.1,", "localhost,"]
  cause: >-
    The public, load-balancer or DNS address that the client dials is not among the certificate's
    names.
  check: Compare the address after the word "not" with the list before it.
  remedy: >-
    Add the address under `tls-san` in `/etc/rancher/{product}/config.yaml` (or with `--tls-san`) on
    every server, and restart them.
  ask:
    - what: The address that the client dials, and any proxy or load balancer behind it
      command: kubectl config view --minify | grep server
      why: The line shows none of the API server's own names. If you left none out, something else is answering.
  for:
    k3d:
      remedy: Create the cluster with `--k3s-arg "--tls-san=ADDRESS@server:*"`.
  labels: [pki, certificates]
  confusable_with: [leaf-certificates-expired, kubeconfig-wrong-or-missing]
  sources:
    - https://github.com/k3s-io/k3s/issues/1381
    - https://github.com/k3s-io/k3s/issues/214

- id: kubeconfig-wrong-or-missing
  title: The client found no kubeconfig
  products: [k3s, rke2]
  signatures:
    - "The connection to the server localhost:8080 was refused"
    - http://localhost:8080/version
    - http://localhost:8080/api?timeout
    - http://localhost:8080/apis/
  when:
    all:
      - line: [refused]
      - line: [connection to the server, cluster unreachable, API group list, /apis/] # not some application's port
    none:
      - product: [k3d, hetzner-k3s]
      - text: [Client Version] # pasted for the version, in a report about something else
        none:
          - says: ["8080", refused, kubeconfig]
  sure_when:
    none:
      # A server that never started wrote no kubeconfig.
      - text: [.service failed, "Active: activating", "Active: failed", status=1/FAILURE, level=fatal]
  cause: >-
    Without one, it tries `localhost:8080`. Agents never have the admin kubeconfig, and Helm or a
    separately installed kubectl does not look in `/etc/rancher/{product}`.
  check: Run `echo $KUBECONFIG`, and check that this node is a server.
  remedy: >-
    On a server, `export KUBECONFIG=/etc/rancher/{product}/{product}.yaml`. Elsewhere use a copy of
    that file with the address changed, and guard it: it is an admin credential.
  ask:
    - what: The service's log
      command: sudo journalctl -u '{product}*' --no-pager -n 300
      why: "`localhost:8080` only shows that there is no kubeconfig, which the server writes once it has started."
      unless: [level=fatal]
  labels: [kubeconfig]
  confusable_with: [kubeconfig-not-readable, tls-san-missing, k3d-host-docker-internal]
  sources:
    - https://github.com/k3s-io/k3s/issues/5558
    - https://github.com/k3s-io/k3s/issues/3862
    - https://github.com/k3s-io/k3s/issues/6213
    - https://github.com/rancher/rke2/issues/2506

- id: kubeconfig-not-readable
  title: Only root may read the admin kubeconfig
  products: [k3s]
  signatures:
    - please start server with --write-kubeconfig-mode
    - "/etc/rancher/k3s/k3s.yaml: permission denied"
  sure_when:
    none:
      - text_matches: 'kubeconfig.mode[ =:"'']+0?6[46][46]' # it is meant to be readable already
  cause: That is on purpose, and kubectl was run as another user.
  check: The same command works with `sudo`.
  remedy: >-
    Use `sudo`, or grant access deliberately with `--write-kubeconfig-group` and
    `--write-kubeconfig-mode`. Mode 644 makes every local user a cluster administrator.
  ask:
    - what: The modes of the file and its directories
      command: sudo namei -l /etc/rancher/k3s/k3s.yaml
      unless: [namei, -rw-]
  labels: [kubeconfig]
  confusable_with: [kubeconfig-wrong-or-missing]
  sources:
    - https://github.com/k3s-io/k3s/issues/389
    - https://github.com/k3s-io/k3s/issues/3969
    - https://github.com/k3s-io/k3s/issues/6325
