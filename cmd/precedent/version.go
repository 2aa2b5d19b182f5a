package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in release archives and images.
var release string

type versionCmd struct{}

func (versionCmd) Run(e *env) error {
	_, err := fmt.Fprintln(e.stdout, version())
	return err
}

// version names this build. Short of a release, it has the module's version,
// which Go takes from the tag or commit that it builds.
func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("precedent %s %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
