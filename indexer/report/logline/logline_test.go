package logline

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]Entry{
		`time="2024-05-01T10:00:00Z" level=fatal msg="it broke"`:                            {"it broke", Fatal, true},
		`time="2024-05-01T10:00:00Z" level=error msg="Pull \"a\" failed" error="gone" id=7`: {`Pull "a" failed error="gone"`, Error, true},
		`msg="it broke" level=error`:                                                        {"it broke", Error, true},
		`ERRO[0001] no start after level=info msg=ok`:                                       {"no start after level=info msg=ok", Error, true},
		`level=error msg="cut by a pag>`:                                                    {"cut by a pag>", Error, true},
		`level=fatal msg="Get "https://a/b": EOF"`:                                          {`Get "https://a/b": EOF`, Fatal, true},
		`level=fatal msg="unknown user "etcd" here" pid=1`:                                  {`unknown user "etcd" here`, Fatal, true},
		`E0501 10:00:00.123456    812 a.go:13] "Sync failed" err="gone" pod="a/b"`:          {`"Sync failed" err="gone"`, Error, true},
		`W0501 10:00:00.123456    812 a.go:13] it broke`:                                    {"it broke", Warning, true},
		`12月 03 21:49:18 n1 sh[24]: it broke`:                                               {"it broke", Unknown, true},
		`mai 01 10:00:00 n1 k3s[8]: F0501 10:00:00.1 8 a.go:1] it broke`:                    {"it broke", Fatal, true},
		`2024-05-01T10:00:00+0000 n1 k3s[8]: level=warning msg=broken`:                      {"broken", Warning, true},
		`{"level":"warn","ts":"2024","caller":"a.go:8","msg":"slow sync","took":"3s"}`:      {"slow sync", Warning, true},
		`{"log":"E0501 10:00:00.1 8 a.go:1] it broke\n","stream":"stderr"}`:                 {"it broke", Error, true},
		`fatal: [a]: FAILED! => {"rc": 1, "stderr": "level=fatal msg=\"no \\\"b\\\"\""}`:    {`no "b"`, Fatal, true},
		`ERRO[0001] start failed: node said: time=\"2024\" level=fatal msg=\"it broke\"`:    {"it broke", Fatal, true},
		"2024-05-01T10:00:00Z\tERROR\tsetup\tit broke\t{\"error\": \"gone\"}":               {`it broke error="gone"`, Error, true},
		`ERRO[0012] it broke        error="gone" node=a`:                                    {`it broke error="gone"`, Error, true},
		`2024-05-01 10:00:00.123 [ERROR][61] felix/a.go 92: it broke`:                       {"it broke", Error, true},
		`2024/05/01 10:00:00 [emerg] 28#28: it broke`:                                       {"it broke", Fatal, true},
		`2024/05/01 10:00:00 [error] 28#28: *7 it broke, client: 10.0.0.1, server: a`:       {"it broke", Error, true},
		`2020-05-02 11:57:44,266 [main] WARN  conf.Loader (Loader.java:get(16)) - it broke`: {"it broke", Warning, true},
		`Warning  BackOff  7s (x12 over 5m)  kubelet, n1  it broke`:                         {"it broke", Error, true},
		`shop  7s  Warning  Failed  pod/web-0  it broke`:                                    {"it broke", Error, true},
		`2024-05-01T10:00:00.123456789Z stderr F it broke`:                                  {"it broke", Unknown, true},
		`[ 4321.123456] it broke`:                                                           {"it broke", Unknown, true},
		`[Tue May  1 10:00:00 2024] it broke`:                                               {"it broke", Unknown, false},
		`[Instance demo-master1] it broke`:                                                  {"it broke", Unknown, false},
		`server_1  | ERROR: it broke`:                                                       {"it broke", Error, true},
		`"message": "it broke",`:                                                            {"it broke", Unknown, true},
		`./a.go:4:3: undefined: x`:                                                          {"undefined: x", Error, true},
		`Error from server (Forbidden): no`:                                                 {"Error from server (Forbidden): no", Error, true},
		`Warning signs were there`:                                                          {"Warning signs were there", Unknown, false},
		`Error handling: a survey`:                                                          {"Error handling: a survey", Unknown, false},
	} {
		if got := Parse(line); got != want {
			t.Errorf("%s\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	for _, records := range [][]string{
		{"INFO[0000] Prep: Network", "INFO[0001] Starting the servers of the cluster", "ERRO[0002] it broke"},
		{"Events:", "Normal Pulled 7s kubelet Pulled the image of the container", "Warning Failed 5s (x2 over 7s) kubelet it broke"},
		{"2024-05-01 10:00:00 ERROR expired: now 2024-05-01T10:00:00Z is after 2023-05-01T10:00:00Z", "2024-05-01 10:00:01 INFO done"},
		{"kube-system   7s   Warning   Failed   pod/web-0   a message that is long enough to be searched"},
	} {
		if got := slices.Collect(Split(strings.Join(records, " "))); !slices.Equal(got, records) {
			t.Errorf("got %q\nwant %q", got, records)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`May 01 10:00:00 n1 k3s[8]: {"level":"warn","msg":"Get \"https://[::1]:6443/a\": /dev/b"}`)
	f.Add("a  0/1  Warning  BackOff  7s (x12 over 5m)  kubelet  at a.b(c.java:1) FAIL: x")
	f.Fuzz(func(t *testing.T, line string) {
		for record := range Split(line) {
			if len(record) > MaxLine {
				t.Errorf("a record of %d bytes", len(record))
			}
			Status(record)
			ParseFrame(record, record)
			FailedTest(record)
			if s := Signature(Parse(record).Message); strings.ContainsAny(s, "ABC#\n") || strings.Contains(s, "  ") {
				t.Errorf("signature %q is not lower-case words", s)
			}
		}
	})
}
