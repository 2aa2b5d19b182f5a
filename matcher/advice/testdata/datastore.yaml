# Made-up reports for kb/playbook/entries/datastore.yaml, and what each entry does about them.

- entry: slow-disk-leader-election-lost
  product: k3s
  reports:
    - want: diagnoses
      says: The server restarts every night.
      log: |
        {"level":"warn","msg":"apply request took too long","took":"6.2s","expected-duration":"100ms"}
        level=fatal msg="leaderelection lost for k3s"
    - want: silent
      says: The server restarts every night.
      log: |
        {"level":"warn","msg":"apply request took too long","took":"142.1ms","expected-duration":"100ms"}
    - want: asks
      says: The server restarts.
      log: |
        level=fatal msg="leaderelection lost for k3s"
    - want: asks
      says: The server exits when I unplug its neighbours.
      log: |
        {"level":"warn","msg":"apply request took too long","took":"9.9s","prefix":"read-only range ","response":"","error":"context deadline exceeded"}
        level=fatal msg="leaderelection lost for k3s"
    - want: asks
      says: The server restarts whenever the VPN drops.
      log: |
        {"level":"warn","msg":"apply request took too long","took":"6.2s","expected-duration":"100ms"}
        {"level":"warn","msg":"prober detected unhealthy status","error":"dial tcp 10.0.0.6:2380: i/o timeout"}
        level=fatal msg="leaderelection lost for k3s"
    - want: diagnoses
      says: The server restarts during backups.
      log: |
        {"level":"warn","msg":"slow fdatasync","took":"8.1s","expected-duration":"1s"}
        {"level":"warn","msg":"apply request took too long","took":"9.9s","response":"","error":"context canceled"}
        level=fatal msg="leaderelection lost for k3s"
    - want: diagnoses
      says: My single server crashes every hour.
      log: |
        {"level":"warn","msg":"apply request took too long","took":"9.9s","response":"","error":"context canceled"}
        level=fatal msg="leaderelection lost for k3s"

- entry: etcd-quorum-lost
  product: k3s
  reports:
    - want: diagnoses
      says: The API fails once I switch off two of the three servers.
      log: |
        level=error msg="Failed to check local etcd status for learner management: context deadline exceeded"
    - want: asks
      says: The API fails.
      log: |
        level=error msg="Failed to check local etcd status for learner management: context deadline exceeded"
    - want: diagnoses
      says: The API hangs while one of our two masters is offline.
      log: |
        level=error msg="Failed to check local etcd status for learner management: context deadline exceeded"
    - want: asks
      says: The installation hangs on machine 2 of 3.
      log: |
        level=error msg="Failed to check local etcd status for learner management: context deadline exceeded"
    - want: asks
      says: I set up 2 servers from the official download.
      log: |
        level=error msg="Failed to check local etcd status for learner management: context deadline exceeded"

- entry: etcd-member-ip-changed
  product: k3s
  reports:
    - want: diagnoses
      says: It fails since we moved.
      log: |
        level=info msg="Failed to test data store connection: this server is a not a member of the etcd cluster. Found [a-1f=https://10.0.0.5:2380], expect: a-1f=https://10.0.0.9:2380"
    - want: asks
      says: It fails since we moved.
      log: |
        level=info msg="Failed to test data store connection: this server is a not a member of the etcd cluster. Found [a-1f=https://10.0.0.5:2380], expect: a-77=https://10.0.0.5:2380"
    - want: diagnoses
      says: I moved the guest from its NAT interface to the private network.
      log: |
        level=info msg="Failed to test data store connection: this server is a not a member of the etcd cluster. Found [a-1f=https://10.0.2.15:2380], expect: a-1f=192.168.56.9"

- entry: etcd-too-many-learners
  product: rke2
  reports:
    - want: diagnoses
      says: I started all servers at once.
      log: |
        level=fatal msg="ETCD join failed: etcdserver: too many learner members in cluster"
    - want: silent
      says: A server does not join.
      log: |
        level=fatal msg="ETCD join failed: etcdserver: unhealthy cluster"
    - want: silent
      says: Provisioning fails.
      log: |
        + grep -qF 'etcdserver: too many learner members in cluster'
        + exit 1

- entry: etcd-space-exceeded
  product: rke2
  reports:
    - want: diagnoses
      says: Nothing can be created.
      log: |
        Error from server: etcdserver: mvcc: database space exceeded
    - want: silent
      says: Nothing can be created.
      log: |
        Error from server: write /var/lib/db: no space left on device
    - want: asks
      says: Nothing can be created. The servers run with --datastore-endpoint=https://db.example:2379.
      log: |
        Error from server: etcdserver: mvcc: database space exceeded

- entry: kine-compaction-behind
  product: k3s
  reports:
    - want: diagnoses
      says: state.db keeps growing.
      log: |
        level=error msg="Compact failed: failed to compact to revision 9000: context deadline exceeded"
        level=error msg="Compact failed: failed to compact to revision 9000: context deadline exceeded"
    - want: silent
      says: The API is slow.
      log: |
        level=info msg="Slow SQL (total time: 1.1s): SELECT 1"
    - want: asks
      says: The API is slow on a host with 4 GB of memory.
      log: |
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
    - want: diagnoses
      says: The API is slow and state.db has reached 9 GB.
      log: |
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
    - want: asks
      says: The API is slow and the database has reached 9 GB.
      log: |
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="Slow SQL (total time: 4.1s): SELECT 1"
        level=info msg="COMPACT deleted 990 rows from 1000 revisions in 80ms"
    - want: asks
      says: Requests time out.
      log: |
        level=error msg="Compact failed: failed to begin transaction: password authentication failed"
        level=error msg="Compact failed: failed to begin transaction: password authentication failed"

- entry: datastore-corrupt
  product: k3s
  reports:
    - want: diagnoses
      says: It fails since a power cut.
      log: |
        level=fatal msg="starting kubernetes: database disk image is malformed"
    - want: silent
      says: It fails.
      log: |
        level=error msg="database is locked"
    - want: asks
      says: My dashboard pod fails since a power cut.
      log: |
        level=error msg="migration failed: database disk image is malformed"
    - want: diagnoses
      says: etcd fails since a power cut.
      log: |
        panic: freepages: failed to get all reachable pages (page 9: multiple references)
        go.etcd.io/bbolt.(*DB).freepages.func2()
    - want: asks
      says: An agent fails since a power cut.
      log: |
        panic: freepages: failed to get all reachable pages (page 9: multiple references)
        go.etcd.io/bbolt.(*DB).freepages.func2()
    - want: asks
      says: A server with etcd fails since a power cut.
      log: |
        Mar 02 10:00:00 a containerd[71]: panic: freepages: failed to get all reachable pages (page 9: multiple references)
        go.etcd.io/bbolt.(*DB).freepages.func2()
    - want: diagnoses
      says: It no longer starts.
      log: |
        level=fatal msg="Error: preparing server: failed to bootstrap cluster data: database disk image is malformed"
