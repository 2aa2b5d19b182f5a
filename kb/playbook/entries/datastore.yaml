# etcd, SQLite and external databases.
# docs/playbook.md explains the fields.

- id: slow-disk-leader-election-lost
  title: The datastore's disk is too slow
  products: [k3s, rke2]
  signatures:
    - leaderelection lost
    - slow fdatasync
    - apply request took too long
  when:
    any:
      - line: [leaderelection lost]
      - line_matches: 'took\W{1,6}(\d+m)?\d+(\.\d+)?s'
  sure_when:
    all:
      - any:
          - text: [leaderelection lost, leader election lost, Main process exited]
          - says: [restart, crash, exit]
      - any:
          - text_matches: 'slow fdatasync.{0,120}took\W{1,6}(\d+m)?\d+(\.\d+)?s'
          # Requests also wait, and then fail, when the other members are out of reach.
          - line_matches: 'took\W{1,6}(\d+m)?\d+(\.\d+)?s'
            none:
              - line_matches: '\berror\W{1,3}[:=]|\berror='
              - text_matches: ':2380: (connect|i/o timeout)'
          - line_matches: 'took\W{1,6}(\d+m)?\d+(\.\d+)?s'
            says: [single server, single node, single-node]
  cause: >-
    Writes take so long that controllers cannot renew their leases, and exit. That is typical of SD
    cards, eMMC and busy or shared disks.
  check: The `took` values in etcd's warnings just before the exit reach seconds.
  remedy: Put `/var/lib/rancher/{product}/server/db` on an SSD that workloads do not compete for.
  ask:
    - what: How slow the datastore was before the failure
      command: journalctl --no-pager | grep -E 'took too long|slow fdatasync|Slow SQL' | tail -n 30
      unless: [took too long, slow fdatasync, Slow SQL]
    - what: What kind of disk the datastore is on, and whether the other servers were reachable then
      command: lsblk -d -o NAME,ROTA,TRAN,MODEL
      unless: [lsblk, SSD, NVMe, SD card, eMMC]
  labels: [etcd, performance]
  confusable_with: [kine-compaction-behind, etcd-quorum-lost]
  sources:
    - https://github.com/k3s-io/k3s/issues/2853
    - https://github.com/k3s-io/k3s/issues/8956
    - https://github.com/k3s-io/k3s/issues/9204
    - https://github.com/k3s-io/docs/blob/005d295410cd2ed4539880c00e0cd3fa62f1b64d/docs/installation/requirements.md

- id: etcd-quorum-lost
  title: etcd has lost its quorum
  products: [k3s, rke2]
  signatures:
    - "Failed to check local etcd status for learner management: context deadline exceeded"
  sure_when:
    any:
      - text_matches: '(lost|lose|losing|no|without) (its |the |etcd )?quorum|quorum (is |was )?(lost|loss)'
      # One sentence says both how many servers, and that they are down.
      - text_matches: '\b(((two|2) (out )?of (\w+ )?(three|3)|(one|1) (out )?of (\w+ )?(two|2)) (server|master|control|node)|(two|2)[ -](server|master|control))[^.\n]{0,60}\b(stop(s|ped)?|shut\w*|down|off(line)?|dead|die[sd]|lost)\b'
      - text_matches: '\b(stop\w*|shut\w*|off|down|los[et])\b[^.\n]{0,30}\b(((two|2) (out )?of (\w+ )?(three|3)|(one|1) (out )?of (\w+ )?(two|2)) (server|master|control|node)|(two|2|both other) (server|master|control))'
  cause: >-
    etcd needs a majority of its members, so the surviving servers stop answering too. Two servers
    tolerate no failure at all.
  check: More than half of the cluster's servers must be running.
  remedy: >-
    Bring enough servers back, and run an odd number. Only if they are gone for good, start one
    survivor with `--cluster-reset`.
  ask:
    - what: How many servers the cluster has, and which of them are running
      command: systemctl is-active k3s
      unless: [" servers", " masters"]
  for:
    rke2:
      ask:
        - what: The etcd log, and how many of the cluster's servers are running
          command: sudo sh -c 'tail -n 100 /var/log/pods/kube-system_etcd-*/etcd/*.log'
          unless: [/var/log/pods]
  labels: [etcd, ha]
  confusable_with:
    - rke2-waiting-for-static-pods
    - etcd-member-ip-changed
    - slow-disk-leader-election-lost
    - etcd-too-many-learners
    - datastore-corrupt
  sources:
    - https://github.com/k3s-io/k3s/issues/3723
    - https://github.com/k3s-io/k3s/issues/10942
    - https://github.com/rancher/rke2/issues/812
    - https://github.com/rancher/rke2/issues/6182
    - https://docs.k3s.io/datastore/ha-embedded

- id: etcd-member-ip-changed
  title: The server's address changed after it joined etcd
  products: [k3s, rke2, k3d]
  signatures:
    - not a member of the etcd cluster
  sure_when:
    recurs: 'expect: ([^=\s]+=)'
    none:
      - recurs: 'expect: [^=\s]+=(?:https?://)?([\w.:\[\]-]*\d)'
  cause: >-
    etcd knows this member by the address that it first started with. Since then the host's address
    has changed, or `node-ip` has.
  check: Compare the member's two addresses in the message with `ip addr`.
  remedy: >-
    Choose the address that the other nodes can reach, keep it fixed, and set `node-ip` to it. If it
    is not the one that etcd knows, also remove and rejoin this server if the others are healthy, or
    start it with `--cluster-reset` if it is the only one.
  ask:
    - what: The server's current addresses, and whether its name or address changed
      command: ip -brief addr
      unless: [ip addr, ip -br]
  for:
    k3d:
      cause: >-
        etcd still knows this member by its old IP address. Node containers can get new addresses when
        they restart.
      check: Compare the member's two addresses in the message with `docker network inspect k3d-NAME`.
      remedy: >-
        Give the node containers their old addresses back. A cluster created with `--subnet` keeps
        them fixed.
  labels: [etcd, ha]
  confusable_with:
    - etcd-quorum-lost
    - rke2-waiting-for-static-pods
    - agent-cannot-reach-server
    - etcd-too-many-learners
  sources:
    - https://github.com/rancher/rke2/issues/5651
    - https://github.com/k3s-io/k3s/issues/4296
    - https://github.com/k3s-io/k3s/issues/2732
    - https://github.com/rancher/rke2/issues/3176
    - https://github.com/rancher/rke2/issues/3383

- id: etcd-too-many-learners
  title: etcd admits one new member at a time
  products: [k3s, rke2]
  signatures:
    - "etcdserver: too many learner members in cluster"
  when:
    none:
      - line: ["grep "] # Rancher's installer searches the log for it after any failed start
  cause: Either several servers are joining at once, or an earlier join failed and left a learner behind.
  check: >-
    `etcdctl member list` shows a member that is still a learner.
  remedy: >-
    Join servers one at a time and let them retry. If the learner's machine is gone for good, take it
    out with `etcdctl member remove ID`.
  labels: [etcd, ha]
  confusable_with: [etcd-quorum-lost, etcd-member-ip-changed]
  sources:
    - https://github.com/k3s-io/k3s/issues/7000
    - https://github.com/k3s-io/k3s/issues/8496
    - https://github.com/k3s-io/k3s/issues/2306
    - https://github.com/rancher/rke2/issues/347

- id: etcd-space-exceeded
  title: The etcd database has reached its quota
  products: [k3s, rke2]
  signatures:
    - "mvcc: database space exceeded"
    - "etcdserver: no space"
    - "alarm:NOSPACE"
  sure_when:
    none:
      - text_matches: 'datastore.endpoint\W+https?://' # an external etcd, which the remedy does not reach
  cause: At its quota, 2 GiB by default, etcd refuses writes. This is separate from the disk being full.
  check: Compare `current-db-size-in-use` with `quota-size` in the startup log.
  remedy: >-
    Restart the servers one at a time: current releases defragment and clear the alarm at startup. If
    the data really fills the quota, raise it with `--etcd-arg=quota-backend-bytes=N`.
  ask:
    - what: The size and alarms of the external etcd, whose quota is set on its own servers
      command: etcdctl endpoint status --cluster -w table; etcdctl alarm list
      unless: [endpoint status]
  labels: [etcd]
  confusable_with: [disk-pressure-eviction, kine-compaction-behind]
  sources:
    - https://github.com/k3s-io/k3s/issues/4787
    - https://github.com/k3s-io/k3s/issues/6690
    - https://github.com/k3s-io/k3s/issues/5296
    - https://github.com/k3s-io/k3s/pull/5336

- id: kine-compaction-behind
  title: Compaction of the SQL datastore has fallen behind
  products: [k3s]
  signatures:
    - "Compact failed:"
    - Slow SQL
  when:
    repeats: 2
    none:
      - line: [connection refused, no space left, malformed, read-only, deadlock]
      - text: [database is locked]
  sure_when:
    any:
      - line_matches: 'Compact failed.*(deadline exceeded|time(d )?out|rolled back|interrupted)'
        says: [state.db, grow, bloat, size, " GB", GiB, timeout, timed out, time out, slow, unresponsive, cpu]
      # Queries are slow for many reasons, so the database must be growing too.
      - repeats: 3
        line_matches: '(total time: |duration=)(\d+m)?\d+(\.\d+)?s'
        text_matches: '(state\.db|database|datastore|table)[^.\n]{0,40}\b(grow|grew|bloat|\d[\d.]* ?Gi?B?\b)'
        none:
          - text: [COMPACT deleted]
  cause: >-
    Storage is too slow for compaction to finish in time, so old revisions pile up and queries get
    slower still.
  check: >-
    Look at the size of the database (`/var/lib/rancher/k3s/server/db/state.db` for SQLite), and
    whether any `COMPACT` line in the log reports success.
  remedy: >-
    Move to faster storage or a larger database server, reduce the load until compaction catches up,
    and run a current patch release. Do not delete rows by hand without a backup.
  ask:
    - what: Whether compaction succeeds
      command: journalctl -u k3s --no-pager | grep -i compact | tail -n 20
      unless: [COMPACT deleted, COMPACT compact, Compact failed]
  labels: [kine, datastore, performance]
  confusable_with: [slow-disk-leader-election-lost, etcd-space-exceeded, datastore-corrupt]
  sources:
    - https://github.com/k3s-io/k3s/issues/11901
    - https://github.com/k3s-io/k3s/issues/10619
    - https://github.com/k3s-io/k3s/issues/12898
    - https://github.com/k3s-io/k3s/issues/11269
    - https://github.com/k3s-io/k3s/issues/9256

- id: datastore-corrupt
  title: The datastore's files are damaged
  products: [k3s, rke2]
  signatures:
    - database disk image is malformed
    - "walpb: crc mismatch"
    - failed to get all reachable pages
  # Workloads use SQLite too, and containerd uses etcd's storage library.
  sure_when:
    any:
      - line: [malformed]
        text: [kine, state.db, /registry/, starting kubernetes, preparing server, Error from server, "rpc error: code = Unknown desc = database"]
      - line: [walpb]
      - line: [reachable pages]
        text_matches: 'etcdserver|etcdmain|server/db|\betcd(\s|[,.](\s|$))'
        none:
          - text_matches: 'containerd exited|(containerd|dockerd)\[\d+\]: panic|meta(data)?\.db'
  cause: With etcd this has followed a loss of power. For SQLite no cause has been established.
  check: The same error appears on every start.
  remedy: >-
    Copy `/var/lib/rancher/{product}/server/db` and the token somewhere safe, then restore from a
    backup. One damaged etcd member can be rebuilt from its peers, but only while they hold quorum.
  ask:
    - what: Which program printed that line, with the lines before it
      command: journalctl --no-pager | grep -B 20 -E 'is malformed|reachable pages' | tail -n 60
  labels: [datastore, etcd]
  confusable_with: [kine-compaction-behind, etcd-quorum-lost]
  sources:
    - https://github.com/k3s-io/k3s/issues/2623
    - https://github.com/k3s-io/k3s/issues/9787
    - https://github.com/etcd-io/etcd/issues/6191
    - https://github.com/etcd-io/etcd/issues/10722
    - https://github.com/etcd-io/etcd/issues/10518
