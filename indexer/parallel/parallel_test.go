package parallel

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestEachNumberIsTakenOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000} {
		calls := make([]int, n)
		if err := Each(n, func(i int) error { calls[i]++; return nil }); err != nil || !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("of %d, the calls were %v: %v", n, calls, err)
		}
	}
}

func TestFailuresAreReturned(t *testing.T) {
	refused := errors.New("refused")
	for bad := range 20 {
		err := Each(20, func(i int) error { return map[int]error{bad: refused}[i] })
		if !errors.Is(err, refused) {
			t.Errorf("call %d failed, and the error is %v", bad, err)
		}
	}
	if err := Each(20, func(int) error { panic("a bug") }); err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Errorf("the error of a panic is %v", err)
	}
}
