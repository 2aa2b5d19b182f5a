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
