package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"
)

// A target is what a figure must reach, and what it should.
type target struct {
	must, aim float64
	unit      string
	atLeast   bool // or else at most
}

func atLeast(must, aim float64) target { return target{must, aim, "times", true} }
func atMost(must, aim float64) target  { return target{must, aim, "times", false} }

var memoryTarget = target{must: 512, aim: 256, unit: "MB"}

func (t target) reaches(figure, bound float64) bool {
	return t.atLeast && figure >= bound || !t.atLeast && figure <= bound
}

// A table prints each figure as it comes, since a run is long.
type table struct {
	out    io.Writer
	missed int // musts
}

// hold prints a figure beside its target, and then what it came from.
func (t *table) hold(what string, figure float64, want target, format string, args ...any) {
	verdict, sign := "meets the aim", "≤"
	switch {
	case !want.reaches(figure, want.must):
		verdict = "MISSES THE MUST"
		t.missed++
	case !want.reaches(figure, want.aim):
		verdict = "meets the must"
	}
	if want.atLeast {
		sign = "≥"
	}
	t.note(what, "%7.2f %-5s  must %s %-4g aim %s %-4g %-15s  %s",
		figure, want.unit, sign, want.must, sign, want.aim, verdict, fmt.Sprintf(format, args...))
}

// compare holds the ratio of two times to a target.
func (t *table) compare(what string, first, second time.Duration, want target) {
	t.hold(what, first.Seconds()/second.Seconds(), want, "%v / %v", brief(first), brief(second))
}

// holdMemory holds a process's peak memory to the target.
func (t *table) holdMemory(what string, u usage) {
	t.hold(what, megabytes(u.resident), memoryTarget, "%.0f MB apart from mapped files", megabytes(u.private))
}

// note prints a figure that has no target.
func (t *table) note(what, format string, args ...any) {
	fmt.Fprintf(t.out, "  %-46s %s\n", what, fmt.Sprintf(format, args...))
}

func megabytes(bytes uint64) float64 { return float64(bytes) / (1 << 20) }

// brief rounds to three digits.
func brief(d time.Duration) time.Duration {
	return d.Round(time.Duration(math.Pow10(int(math.Log10(float64(max(d, 1)))) - 2)))
}

// timings are the times of one piece of work, the shortest first.
type timings []time.Duration

// timeEach times do for each of n inputs.
func timeEach(n int, do func(i int) error) (timings, error) {
	took := make(timings, n)
	for i := range took {
		began := time.Now()
		if err := do(i); err != nil {
			return nil, err
		}
		took[i] = time.Since(began)
	}
	slices.Sort(took)
	return took, nil
}

func (t timings) percentile(p int) time.Duration { return t[len(t)*p/100] }
func (t timings) median() time.Duration          { return t.percentile(50) }

func (t timings) String() string {
	return fmt.Sprintf("%v (slowest %v)", brief(t.median()), brief(t[len(t)-1]))
}
