# Names that look like addresses, and under which no stranger can publish. They
# stay in a quotation whose links are left out. A name covers its subdomains, and
# with a path all that starts with it.

# Labels, annotations and API groups, as in node.kubernetes.io/disk-pressure.
- kubernetes.io/
- k8s.io/
- x-k8s.io/
- k3s.io/
- k3d.io/
- rke2.io/
- cattle.io/
- containerd.io/
- cert-manager.io/
- traefik.io/
- projectcalico.org/
- cilium.io/
- coreos.com/
- cncf.io/
- helm.sh/
- nvidia.com/gpu

# Registries and hosts that turn up in configuration.
- docker.io/library/
- docker.io/rancher/
- gcr.io
- ghcr.io
- quay.io
- github.com
- google.com
- amazonaws.com
