package advice

import (
	"slices"
	"strings"
	"testing"

	"precedent/kb/playbook"
	"precedent/kb/product"
)

func TestMissing(t *testing.T) {
	const (
		version  = "K3s Version: v1.30.4+k3s1\n\n**Describe the bug:**\n"
		journal  = "journalctl -u k3s -u k3s-agent --no-pager -n 300"
		crash    = "shop-0   0/1   CrashLoopBackOff   9   20m"
		podLogs  = "kubectl logs --previous -n NAMESPACE POD"
		describe = "kubectl describe pod -n NAMESPACE POD"
		telling  = `level=error msg="failed to parse the audit policy: bad indentation"`
	)
	for _, c := range []struct {
		name, product, says, log string
		want                     []string
	}{
		{"nothing to go on", "k3s", "It crashes.", "", []string{"k3s -v", journal}},
		{"no version", "k3s", "It crashes.", telling, []string{"k3s -v"}},
		{"no evidence", "k3s", version + "It crashes.", "", []string{journal}},
		{"complete", "k3s", version + "It crashes.", telling, nil},
		{"an attached log", "k3s", version + "It crashes. [k3s.log](https://github.com/user-attachments/files/1/k3s.log)", "", nil},
		{"a log without errors", "k3s", version + "It hangs.", strings.Repeat("level=info msg=\"Applied manifest\"\n", 20), nil},
		{"a symptom", "k3s", version + "My pod fails.", crash, []string{podLogs, describe}},
		{"a symptom, half answered", "k3s", version + "My pod fails.", crash + "\n$ kubectl logs shop-0\nbye", []string{describe}},
		{"a symptom beside its cause", "k3s", version + "My pod fails.", crash + "\n" + telling, nil},
		{"a symptom that the reporter dwells on", "k3s", version + "CrashLoopBackOff again.", telling, nil},
		{"the product's own command", "k3d", "k3d version v5.6.0\n\nNo pod starts.", "Error: open /run/flannel/subnet.env: no such file or directory", []string{"docker logs k3d-NAME-server-0"}},
		{"an answer in a dump", "k3d", "k3d version v5.6.0\n\nMy pod fails.", "Liveness probe failed: EOF\n$ docker info\n CPUs: 2\n Total Memory: 2GiB", []string{podLogs}},
		{"a feature request", "k3s", "**Is your feature request related to a problem? Please describe.**\nI would like a dark theme.", "", nil},
		{"an unknown tracker", "acme", "It crashes.", "", nil},
		{"an unknown tracker's user of k3s", "acme", version + "It crashes on k3s.", crash, nil},
	} {
		r := post(c.product, c.says, c.log)
		var got []string
		for _, request := range Missing(product.Builtin(), r, Match(playbook.Builtin(), r)) {
			got = append(got, request.Command)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: asks for %q, want %q", c.name, got, c.want)
		}
	}
}
