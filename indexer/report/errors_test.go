package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func texts(errs []Error) []string {
	var all []string
	for _, e := range errs {
		all = append(all, e.Text)
	}
	return all
}

func TestALogIsFoundHoweverItIsPasted(t *testing.T) {
	const want = `cannot mount "data" <ro>: permission denied`
	log := []string{
		`May 01 10:00:00 n1 k3s[812]: time="2024-05-01T10:00:00Z" level=info msg="Starting the thing"`,
		`May 01 10:00:01 n1 k3s[812]: time="2024-05-01T10:00:01Z" level=fatal msg="cannot mount \"data\" <ro>: permission denied"`,
		`May 01 10:00:02 n1 k3s[812]: I0501 10:00:02.000001     812 server.go:1] Shutting down`,
	}
	bare := strings.Join(log, "\n")
	const intro = "This is what I see.\n\n"
	for name, body := range map[string]string{
		"fenced":         intro + fenced(log...),
		"bare":           intro + bare,
		"indented":       intro + "    " + strings.Join(log, "\n    "),
		"quoted":         intro + "> " + strings.Join(log, "\n> "),
		"in a list":      intro + "- ```\n  " + strings.Join(log, "\n  ") + "\n  ```",
		"details":        intro + "<details><summary>Logs</summary>\n" + fenced(log...) + "</details>",
		"pre":            intro + "<pre>" + strings.NewReplacer(`"`, "&quot;", "<", "&lt;").Replace(bare) + "</pre>",
		"jira":           intro + "{code:java}" + bare + "{code}",
		"joined":         "This is what I see. " + strings.Join(log, " "),
		"touching fence": "```" + bare + "```\n" + intro,
		"code spans":     intro + "`" + strings.Join(log, "`\n`") + "`",
		"saved":          "\ufeff" + strings.ReplaceAll(intro+"\x1b[1;31m"+bare+"\x1b[0m", "\n", "\r\n"),
	} {
		r := read("", "", body)
		if len(r.Errors) != 1 || r.Errors[0].Text != want || r.Errors[0].Class != Fatal {
			t.Errorf("%s: errors = %v", name, r.Errors)
		}
		if r.Prose != "This is what I see." || r.Code != bare {
			t.Errorf("%s: prose = %q, code = %q", name, r.Prose, r.Code)
		}
	}
}

func TestAHelpersOutputIsALogEvenAsASentence(t *testing.T) {
	const cause = "Output: unpack: bad header; for some of the older bundles you might need to install a helper"
	r := read("", "", "level=error msg=\"running the helper failed: exit status 2\"\n"+cause)
	if len(r.Errors) == 0 || r.Errors[0].Text != cause {
		t.Errorf("errors = %q", texts(r.Errors))
	}
	r = read("", "", "level=error msg=\"running the helper failed: exit status 2\"\nNote: FYI: I think it failed again after I rebooted the node")
	if len(r.Errors) != 1 {
		t.Errorf("a reporter's note is among the errors %q", texts(r.Errors))
	}
}

func TestErrorsInProse(t *testing.T) {
	for body, want := range map[string]string{
		"I get `failed to reserve name: in use` each time.":                                               "failed to reserve name: in use",
		`It says "the volume has no owner" and stops.`:                                                    "the volume has no owner",
		"Then it stops with open /dev/fuse: no such device. What now?":                                    "open /dev/fuse: no such device",
		"We see the following error: invalid lease holder":                                                "invalid lease holder",
		"The watcher fails with too many open files":                                                      "too many open files",
		"It fails with:\n```\nplacement group is full\n```":                                               "placement group is full",
		"My pod is in CrashLoopBackOff.":                                                                  "CrashLoopBackOff",
		"Job for a.service failed because the control process exited with error code.":                    "Job for a.service failed because the control process exited with error code",
		"There is an error in the docs and the install fails.":                                            "",
		"Note: this failed for me twice, but I cannot say why.":                                           "",
		"Unable to install on a laptop":                                                                   "",
		"The `--fail-swap-on` flag and `errors.Is(err, x)` are the problem.":                              "",
		fenced("if err != nil {", `t.Fatal("failed to open")`, "failurePolicy: Fail", "$ grep error log"): "",
		"<!-- Paste it here:\n```\nerror: like this one\n```\n-->":                                        "",
	} {
		if got := strings.Join(texts(testReader.Errors(body)), "|"); got != want {
			t.Errorf("%q\n got %q\nwant %q", body, got, want)
		}
	}
}

func TestAMessageThatTheReporterDoesNotGetIsNoEvidence(t *testing.T) {
	const message = "failed to reserve name"
	for sentence, counts := range map[string]bool{
		`I do not see "%s" anywhere, so this is not #7.`:   false,
		"We don't get the error `%s`, but it still hangs.": false,
		"There is no “%s” message in the log.":             false,
		"I had `%s`, which I fixed with a new name.":       false,
		"The `%s` error is gone. Now it hangs.":            false,
		"I do not see why I get `%s`.":                     true,
		"I can't get rid of `%s`.":                         true,
		"I can't get the `%s` error to go away.":           true,
		"The server doesn't get `%s` but the agents do.":   true,
		"I don't get `%s`, what does it mean?":             true,
		"I did not see `%s` before the upgrade.":           true,
		"If I turn IPv6 off, I don't get `%s`.":            true,
		"After a restart `%s` is gone.":                    true,
		"`%s` is gone for an hour, and then comes back.":   true,
		"I don't see `%[1]s` here. There I get `%[1]s`.":   true,
		"It does not start, and I get `%s`.":               true,
	} {
		r := read("", "", fmt.Sprintf(sentence, message))
		if strings.Contains(r.Prose, message) != counts || slices.Contains(texts(r.Errors), message) != counts {
			t.Errorf("%s: prose = %q, errors = %q", sentence, r.Prose, texts(r.Errors))
		}
	}
}

func TestErrorsInTitles(t *testing.T) {
	for title, want := range map[string]string{
		"[BUG] failed to add route: file exists":      "failed to add route: file exists",
		"net/http: panic: send on closed channel":     "panic: send on closed channel",
		`Start fails with "invalid reference format"`: "invalid reference format",
		"cmd/tool: cannot build on Plan 9":            "",
	} {
		if got := strings.Join(texts(read("", title, "").Errors), "|"); got != want {
			t.Errorf("%q gave %q, want %q", title, got, want)
		}
	}
}

func TestClasses(t *testing.T) {
	for line, want := range map[string]Class{
		`level=warning msg="not running in CIS mode"`:                                                                                             Noise,
		`http: TLS handshake error from 10.0.0.1:4711: remote error: tls: bad certificate`:                                                        Noise,
		`my-own-unit.service: Main process exited, code=exited, status=1/FAILURE`:                                                                 Symptom,
		`Get "https://10.0.0.1:6443/api/v1/pods": dial tcp 10.0.0.1:6443: connect: connection refused`:                                            Symptom,
		`Warning  BackOff  7s  kubelet  Back-off restarting failed container web in pod web-0_shop`:                                               Symptom,
		`FATA[0012] Cluster creation FAILED, all changes have been rolled back!`:                                                                  Symptom,
		`ERRO[0014] Failed to create container 'k3d-dev-server-0'`:                                                                                Symptom,
		`web-5d8f7c9b6d-x2x7q   0/1   ImagePullBackOff   0   5m`:                                                                                  Symptom,
		`{"level":"warn","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded"}`: Symptom,
		`level=error msg="failed to get CA certs: Get \"https://127.0.0.1:6444/cacerts\": context deadline exceeded"`:                             Specific,
		`level=info msg="Waiting to retrieve agent configuration; server is not ready: token was revoked"`:                                        Specific,
		`level=info msg="Waiting for members: too many learner members in cluster"`:                                                               Specific,
		`0/3 nodes are available: 3 node(s) had untolerated taint {example.io/gpu: true}.`:                                                        Specific,
		`level=fatal msg="flag --old has been deprecated and is now refused"`:                                                                     Fatal,
		`panic: assignment to entry in nil map`:                                                                                                   Fatal,
	} {
		if errs := testReader.Errors(fenced(line)); len(errs) != 1 || errs[0].Class != want {
			t.Errorf("%s\n got %v, want class %d", line, errs, want)
		}
	}
}

func TestTheDecisiveLineComesFirst(t *testing.T) {
	errs := testReader.Errors(fenced(
		`E0501 10:00:00.000001 1 kubelet.go:1] invalid capacity 0 on image filesystem`,
		`W0501 10:00:00.000001 1 probe.go:1] Using the built-in resolver order`,
		`E0501 10:00:00.000001 1 client.go:1] dial tcp 10.0.0.1:6443: connect: connection refused`,
		`E0501 10:00:01.000001 1 client.go:1] dial tcp 10.0.0.2:6443: connect: connection refused`,
		`level=info msg="Failed to load bundle: checksum mismatch"`,
	))
	if len(errs) != 4 || !strings.Contains(errs[0].Text, "checksum") || errs[1].Count != 2 || errs[2].Class != Symptom || errs[3].Class != Noise {
		t.Errorf("errors = %v", errs)
	}
}

func TestStackTraces(t *testing.T) {
	for _, c := range []struct {
		trace, first  string
		frames, tests []string
	}{
		{
			"May 01 10:00:00 n1 app[8]: panic: boom town\nMay 01 10:00:00 n1 app[8]: goroutine 1 [running]:\nMay 01 10:00:00 n1 app[8]: example.com/a/store.Open(0x0)\nMay 01 10:00:00 n1 app[8]:         /src/a/db.go:12 +0x1d",
			"panic: boom town", []string{"store.Open"}, nil,
		},
		{
			"--- FAIL: TestSave (0.01s)\npanic: boom town\n\ngoroutine 1 [running]:\nexample.com/a/store.(*DB).Save(0x0)\n\t/home/a/db.go:12 +0x1d\nmain.main()\n\t/home/a/main.go:3 +0x2",
			"panic: boom town", []string{"store.DB.Save", "main.main"}, []string{"TestSave"},
		},
		{
			"a.b.JobException: step failed\n\tat a.b.Job.run(Job.java:1)\nCaused by: java.io.IOException: disk is gone\n\tat a.b.Disk.read(Disk.java:9)",
			"Caused by: java.io.IOException: disk is gone", []string{"a.b.Disk.read", "a.b.Job.run"}, nil,
		},
		{
			"Traceback (most recent call last):\n  File \"a.py\", line 1, in outer\n    raise_it()\n  File \"a.py\", line 5, in inner\nKeyError: 'colour'\nFAILED t.py::test_paint",
			"KeyError: 'colour'", []string{"inner", "outer"}, []string{"test_paint"},
		},
		{
			"TypeError: x is not a function\n    at render (/a/b.js:1:2)\n    at async Page.load (/a/c.js:3:4)",
			"TypeError: x is not a function", []string{"render", "Page.load"}, nil,
		},
	} {
		r := read("", "", c.trace)
		if len(r.Errors) == 0 || r.Errors[0].Text != c.first || !slices.Equal(r.Frames, c.frames) || !slices.Equal(r.Tests, c.tests) || r.Prose != "" {
			t.Errorf("%s\nerrors %q, frames %q, tests %q, prose %q", c.trace, texts(r.Errors), r.Frames, r.Tests, r.Prose)
		}
	}
}

func TestTheCauseComesBeforeWhatOnlyReportsIt(t *testing.T) {
	const cause = "tar: the archive has an unsupported checksum"
	for why, before := range map[string]string{
		"a wrapper": `level=error msg="unpacking the bundle failed, and the helper printed:"`,
		"a retry":   `level=error msg="cannot renew the shard lease, will retry: shard not found"`,
	} {
		next := cause
		if why == "a retry" {
			next = "level=error msg=" + strconv.Quote(cause)
		}
		r := read("", "", fenced(before, next))
		if len(r.Errors) != 2 || r.Errors[0].Text != cause || r.Errors[0].Vague || why == "a wrapper" && !r.Errors[1].Vague {
			t.Errorf("%s: errors = %v", why, r.Errors)
		}
	}
}

func TestAMessageMayBeginWithAnAddress(t *testing.T) {
	r := read("", "", fenced("ERROR: https://hub.example/ping is not reachable (the proxy asked for credentials)"))
	if len(r.Errors) != 1 || r.Errors[0].Class != Specific {
		t.Errorf("errors = %v", r.Errors)
	}
}
