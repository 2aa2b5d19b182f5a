# Steps that circulate as quick fixes, gravest first, and what to say whenever a
# comment passes one on. docs/playbook.md explains the form.

- steps:
    - -uninstall.sh
    - uninstall script
    - "rm  … /var/lib/rancher"
    - "rm  … server/db"
    - delet … server/db
    - remov … server/db
    - wip … server/db
    - "delete /var/lib/rancher"
    - "remove /var/lib/rancher"
    - wip … /var/lib/rancher
    - wipe the data dir
  warning: Uninstalling, or deleting from the data directory, can destroy the cluster's data for good. Back up the datastore and the server token first.

- steps: ["rm  … server/tls", "rm  … server/cred", delet … server/tls, delet … server/cred, remov … server/tls, remov … server/cred]
  warning: Those files are the cluster's identity, and without them nodes and clients can be locked out. Back up the server directory, with its token, first.

- steps: [k3d cluster delete, k3d cluster rm, hetzner-k3s delete, kind delete cluster, minikube delete, kubeadm reset, terraform destroy]
  warning: Deleting a cluster destroys its workloads and their data. Back up what you need first.

- steps: [cluster-reset, etcdctl … snapshot restore, etcdutl … snapshot restore, restor … from … snapshot, restor … from a backup, force-new-cluster]
  warning: A cluster reset drops every other etcd member, and a restore discards all that changed since the backup. Back up the datastore and the server token first.

- steps: [etcdctl … member remove, "kubectl  … delete node"]
  warning: Check that it is the right node. If it is a server, removing it changes etcd's membership and can cost quorum, so take a snapshot first.

- steps: ["delete from ", drop table, drop database, truncate table]
  warning: Deleting from the database by hand cannot be undone. Back it up first.

- steps: [rotate-ca, token rotate]
  warning: Rotating the CA or the token can lock nodes and clients out. Back up the datastore and the current token first.

- steps: [docker system prune, docker volume prune, docker volume rm, podman system prune, podman system reset, docker … prune -a]
  warning: Pruning deletes unused containers, images and, with `--volumes`, data of every project on the host, a stopped cluster's included.

- steps: ["kubectl  … delete pv", "kubectl  … delete ns ", "kubectl  … delete namespace", "kubectl  … delete crd", "kubectl  … delete  … --all"]
  warning: Deleting those objects also deletes what they hold. Back it up first.

- steps: [rm -rf, rm -fr, "rm -r ", mkfs, wipefs, "dd  … of=/dev/", git reset --hard, git clean -f]
  warning: That deletes data for good. Check the path, and keep a copy first.

- steps: [-killall.sh, killall script]
  warning: The killall script stops every container on the node, so its workloads go down.

- steps: ["iptables  … -f ", "ip6tables  … -f ", "iptables  … --flush", nft flush ruleset]
  warning: Flushing the firewall drops every rule on the host, which can expose it or cut off your own access.

- steps:
    - ufw disable
    - systemctl … stop  … firewalld
    - systemctl … disable  … firewalld
    - systemctl … mask  … firewalld
    - systemctl … stop  … ufw
    - systemctl … disable  … ufw
    - disable firewall
    - disable the firewall
    - disabled firewall
    - disabled the firewall
    - disabling firewall
    - disabling the firewall
    - disable ufw
    - disabling ufw
    - turn … off the firewall
    - turn … firewalld off
  warning: Turning the firewall off exposes every port of the host. Prefer opening only what is needed.

- steps: [setenforce 0, setenforce permissive, selinux=disabled, selinux=permissive, selinux=0, disable selinux, disabled selinux, disabling selinux, apparmor=0]
  warning: Turning SELinux or AppArmor off removes a barrier between containers and the host. Use it as a test at most.

- steps: [insecure-skip-tls-verify, "insecure_skip_verify: true", insecure_skip_verify = true, "insecureskipverify: true", skip-ssl-verify, kubelet-insecure-tls, --insecure-registry, sslverify false, sslmode=disable]
  warning: Skipping TLS verification lets anyone on the path impersonate the server.

- steps: [kubeconfig-mode … 644, kubeconfig_mode … 644, chmod … 644  … /etc/rancher, chmod … +r  … /etc/rancher]
  warning: A world-readable kubeconfig makes every local user a cluster administrator.

- steps: [chmod … 777, chmod … 666]
  warning: That gives every local user full access; on the Docker socket it amounts to root.

- steps: ["uninitialized- ", uninitialized:noschedule-, uninitialized=true:noschedule-, remove … uninitialized … taint, "> /run/flannel/subnet.env", tee … subnet.env, creat … subnet.env … manually, creat … subnet.env … by hand, manually creat … subnet.env]
  warning: Doing that by hand hides the fault instead of fixing it; the component that should have done it is still failing.
