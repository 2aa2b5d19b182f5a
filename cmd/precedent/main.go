// Precedent answers a new bug report with what the tracker already knows.
//
// Each command is a struct in a file of its own, whose fields are its flags.
// Results go to standard output, and progress and logs to standard error.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"precedent/kb"
)

type cli struct {
	Data        string           `default:"./precedent-data" placeholder:"DIR" help:"Directory of the database and the index; ${default} unless set."`
	Database    string           `placeholder:"URL" help:"A postgres:// URL, to use PostgreSQL instead of SQLite."`
	LogLevel    slog.Level       `default:"info" placeholder:"LEVEL" help:"Least level to log: debug, info, warn or error."`
	ShowVersion kong.VersionFlag `name:"version" env:"-" help:"Print the version."`

	Serve    serveCmd    `cmd:"" help:"Answer webhooks, and serve the pages and the API."`
	Import   importCmd   `cmd:"" help:"Load archives of trackers."`
	Search   searchCmd   `cmd:"" help:"Search the trackers for words, an error or a whole log."`
	Export   exportCmd   `cmd:"" help:"Write the trackers as an archive."`
	Sync     syncCmd     `cmd:"" help:"Fetch repositories from GitHub, with the token in GITHUB_TOKEN."`
	Diagnose diagnoseCmd `cmd:"" help:"Diagnose a report, a log, or JSON Lines of issues."`
	Replay   replayCmd   `cmd:"" help:"Show what would have been said of each issue of an archive."`
	Train    trainCmd    `cmd:"" help:"Fit the built-in models to archives."`
	Backup   backupCmd   `cmd:"" help:"Copy the SQLite database, even while it is in use."`
	Move     moveCmd     `cmd:"" help:"Copy the installation in --data into the empty PostgreSQL at --database."`
	Validate validateCmd `cmd:"" help:"Check a .github/precedent.yml."`
	Doctor   doctorCmd   `cmd:"" help:"Check the storage and how the App is set up on GitHub."`
	Version  versionCmd  `cmd:"" help:"Print the version."`
}

// memoryLimit has the garbage collector work harder before a 512 MB machine
// runs out. SQLite and the index's mapped files need the rest.
const memoryLimit = 300 << 20

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	var flags cli
	command := kong.Parse(&flags,
		kong.Name("precedent"),
		kong.Description("Answers a new bug report with what the tracker already knows."),
		kong.DefaultEnvars("PRECEDENT"),
		kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err := run(command, &flags); err != nil {
		fmt.Fprintln(os.Stderr, "precedent:", err)
		os.Exit(1)
	}
}

func run(command *kong.Context, flags *cli) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	e := &env{
		ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		log:      slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: flags.LogLevel})),
		location: kb.Location{Dir: flags.Data, Database: flags.Database},
	}
	err := command.Run(e)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return errors.Join(err, e.close())
}
