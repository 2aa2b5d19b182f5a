# Domains that qualify labels, annotations and API groups, as in
# node.kubernetes.io/disk-pressure. No stranger can publish under them, so they
# stay in a quotation whose links are left out.
- kubernetes.io
- k8s.io
- x-k8s.io
- k3s.io
- k3d.io
- rke2.io
- cattle.io
- containerd.io
- cert-manager.io
- traefik.io
- projectcalico.org
- cilium.io
- coreos.com
- cncf.io
- helm.sh
