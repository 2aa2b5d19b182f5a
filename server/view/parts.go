package view

import (
	"strings"

	"precedent/indexer/report"
)

// A Link is one of several choices, such as an order or a filter.
type Link struct {
	Text    string
	URL     string
	Current bool
}

// A Pager holds the addresses of the neighbouring pages, where there are any.
type Pager struct {
	Previous, Next string
}

// A Fact is a line of a list of names and values.
type Fact struct {
	Name, Value string
}

// environment lists what a report says of where it happened.
func environment(versions []report.Version, env report.Environment) []Fact {
	var facts []Fact
	add := func(name, value string) {
		if value != "" {
			facts = append(facts, Fact{name, value})
		}
	}
	for _, v := range versions {
		add(v.Product, v.Version)
	}
	add("OS", strings.TrimSpace(env.OS+" "+env.OSVersion))
	add("Kernel", env.Kernel)
	add("Architecture", env.Arch)
	add("Runtime", env.Runtime)
	add("Cgroups", env.Cgroups)
	add("File system", env.Filesystem)
	add("Memory", env.Memory)
	add("CNI", env.CNI)
	add("Datastore", env.Datastore)
	if env.AirGap {
		add("Network", "air-gapped")
	}
	return facts
}
