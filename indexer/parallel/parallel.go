// Package parallel shares work on people's text among the processors.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do with each number below n, and returns an error if any call does.
// The caller's goroutine begins at once, so that little work waits for no other to wake.
//
// A panic is returned as an error. Anyone can write a text that exposes a bug, and
// no request or job can recover for another goroutine.
func Each(n int, do func(i int) error) error {
	var taken atomic.Int64
	work := func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		for err == nil {
			i := int(taken.Add(1)) - 1
			if i >= n {
				break
			}
			err = do(i)
		}
		return err
	}
	var others errgroup.Group
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		others.Go(work)
	}
	return cmp.Or(work(), others.Wait())
}
