package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"precedent/kb/kbtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"precedent": main})
}

// Each script in testdata runs the program as a user would. $TRACKER is a small
// archive, and "await FILE" waits for a program in the background to create it.
func TestScripts(t *testing.T) {
	runScripts(t, "testdata", "")
}

func TestScriptsOnPostgres(t *testing.T) {
	runScripts(t, "testdata/postgres", kbtest.Postgres(t).Database)
}

func runScripts(t *testing.T, dir, database string) {
	t.Helper()
	tracker, err := filepath.Abs("testdata/tracker.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"await": await},
		Setup: func(env *testscript.Env) error {
			env.Setenv("TRACKER", tracker)
			env.Setenv("PRECEDENT_DATABASE", database)
			return nil
		},
	})
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s never appeared", args[0])
}
