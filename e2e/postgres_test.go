package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A cluster is a PostgreSQL server of one test's own, which it may restart.
type cluster struct {
	t        *testing.T
	bin, dir string
	port     int
}

func newCluster(t *testing.T) *cluster {
	t.Helper()
	installed, err := filepath.Glob("/usr/lib/postgresql/*/bin")
	must(t, err)
	if len(installed) == 0 && os.Getenv("CI") == "true" {
		t.Fatal("PostgreSQL must be installed when CI is true")
	}
	if len(installed) == 0 {
		t.Skip("PostgreSQL is not installed")
	}
	c := &cluster{t: t, bin: installed[len(installed)-1], port: freePort(t)}
	c.dir, err = os.MkdirTemp("/tmp", "precedent-postgres-") //nolint:usetesting // the test's own is closed to the user postgres
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(c.dir)) })
	if os.Geteuid() == 0 {
		must(t, exec.Command("chown", "postgres", c.dir).Run())
	}
	c.run("initdb", "--username=postgres", "--auth=trust", "--locale=C.UTF-8", "--no-sync")
	c.run("pg_ctl", "start", "--log=log", "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s -c fsync=off", c.port, c.dir))
	t.Cleanup(func() { c.run("pg_ctl", "stop", "--mode=immediate") })
	return c
}

func (c *cluster) url() string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres", c.port)
}

// crash ends the server without a checkpoint, and returns once it has recovered.
func (c *cluster) crash() { c.run("pg_ctl", "restart", "--log=log", "--mode=immediate") }

// run runs one of PostgreSQL's programs, which refuse to run as root.
func (c *cluster) run(name string, args ...string) {
	c.t.Helper()
	line := append([]string{filepath.Join(c.bin, name), "-D", "data"}, args...)
	if os.Geteuid() == 0 {
		line = append([]string{"setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"}, line...)
	}
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir = c.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		c.t.Fatalf("%s: %v\n%s", name, err, out)
	}
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
