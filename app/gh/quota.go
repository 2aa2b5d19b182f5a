package gh

// Remaining returns how many REST requests each installation had left at its
// latest reply.
func (a *App) Remaining() map[int64]int {
	a.mu.Lock()
	defer a.mu.Unlock()
	remaining := map[int64]int{}
	for installation, client := range a.clients {
		if n, known := client.Remaining(); known {
			remaining[installation] = n
		}
	}
	return remaining
}
