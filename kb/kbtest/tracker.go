package kbtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"precedent/kb"
)

// Tracker invents the history of a repository: n issues, a day apart. A third of
// them repeat an earlier problem in other words, and a maintainer marks most of
// those as duplicates. Answers come up to a month later. The same seed gives the
// same history.
func Tracker(repo string, seed uint64, n int) []*kb.Thread {
	g := inventor{rand.New(rand.NewPCG(seed, 0))}
	maintainer := kb.Person{Login: "keeper", Association: "MEMBER"}
	type problem struct {
		first int
		topic []string
		cause string
	}
	var problems []problem
	var threads []*kb.Thread
	for number := 1; number <= n; number++ {
		p := problem{first: number, topic: strings.Fields(g.words(8)), cause: g.words(3)}
		if number > 1 && g.IntN(3) == 0 {
			p = problems[g.IntN(len(problems))]
		} else {
			problems = append(problems, p)
		}
		opened := time.Date(2024, 1, number, 9, 0, 0, 0, time.UTC)
		t := &kb.Thread{
			Ref: kb.Ref{Repo: repo, Number: number}, Kind: kb.Issue, URL: fmt.Sprintf("https://github.com/%s/issues/%d", repo, number),
			Title:  g.some(p.topic, 3) + " is broken",
			Body:   fmt.Sprintf("When I use the %s, it stops with %s.", g.some(p.topic, 4), g.words(6)),
			Author: kb.Person{Login: "user-" + g.words(1), Association: "NONE"}, CreatedAt: opened, UpdatedAt: opened,
		}
		if g.IntN(2) == 0 {
			t.Body += fmt.Sprintf("\n```\nlevel=error msg=\"cannot load the %s: %s is not valid\"\n```", p.topic[0], p.cause)
		}
		say := func(who kb.Person, text string) {
			t.UpdatedAt = t.UpdatedAt.Add(time.Duration(1+g.IntN(15*24)) * time.Hour)
			t.Comments = append(t.Comments, kb.Comment{GitHubID: int64(10*number + len(t.Comments)), Author: who, Body: text, CreatedAt: t.UpdatedAt})
			t.ClosedAt = t.UpdatedAt
		}
		switch answered := g.IntN(4) > 0; {
		case answered && p.first < number:
			say(maintainer, fmt.Sprintf("Duplicate of #%d", p.first))
		case answered:
			say(maintainer, fmt.Sprintf("This happens because the %s is stale. Run `tool reset --%s` and restart.", g.some(p.topic, 2), p.topic[1]))
			say(t.Author, "That fixed it, thank you!")
		}
		threads = append(threads, t)
	}
	return threads
}

type inventor struct{ *rand.Rand }

// words returns made-up words, some far commoner than others.
func (g inventor) words(n int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	words := make([]string, n)
	for i := range words {
		for id := 100 + int(g.ExpFloat64()*1500); id > 0; id /= len(consonants) * len(vowels) {
			words[i] += string(consonants[id%len(consonants)]) + string(vowels[id/len(consonants)%len(vowels)])
		}
	}
	return strings.Join(words, " ")
}

// some returns n of the words, in any order.
func (g inventor) some(words []string, n int) string {
	picked := make([]string, n)
	for i, j := range g.Perm(len(words))[:n] {
		picked[i] = words[j]
	}
	return strings.Join(picked, " ")
}
