// Package e2e tests the built program as a whole, against the fake GitHub: what
// it does when it is killed, starved of disk, moved or given too much.
//
// The crash runs are short unless asked otherwise:
//
//	go test ./e2e -run Crashes -long -seed 7 -timeout 30m -v
package e2e
