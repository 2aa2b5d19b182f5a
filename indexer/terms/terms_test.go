package terms_test

import (
	"strings"
	"testing"

	"precedent/indexer/terms"
)

func scan(text string) string {
	var got []string
	terms.Scan(text, func(term []byte, whole bool) {
		if whole {
			got = append(got, "["+string(term)+"]")
		} else {
			got = append(got, string(term))
		}
	})
	return strings.Join(got, " ")
}

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		"CoreDNS coredns":           "cor dns [coredn] coredn",
		"":                          "",
		"The pod doesn't start.":    "pod start",
		"use --disable-agent":       "use disabl agent [disable-agent]",
		"open subnet.env: denied":   "open subnet env [subnet.env] deny",
		"v1.30.4+k3s1":              "v1 30 k3s1 [v1.30.4+k3s1]",
		"HTTPServer readFile IPs":   "http serv [httpserv] read fil [readfil] ips",
		"Ошибка DNS":                "ошибка dns",
		"节点":                        "节 点 [节点]",
		"bad \xff byte":             "bad byt",
		strings.Repeat("ab", 1<<10): "",
	} {
		if got := scan(text); got != want {
			t.Errorf("Scan(%.40q) = %q, want %q", text, got, want)
		}
	}
}

func TestInflectionsMeet(t *testing.T) {
	for _, forms := range []string{
		"fail fails failed failing failure failures",
		"run runs running",
		"retry retries retried",
		"rotate rotates rotated rotating rotation",
		"crash crashes crashed",
		"install installs installed installation",
		"address addresses",
	} {
		stems := strings.Fields(scan(forms))
		for _, stem := range stems {
			if stem != stems[0] {
				t.Errorf("%q gives several stems: %q", forms, stems)
				break
			}
		}
	}
}
