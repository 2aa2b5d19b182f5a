package event

import "precedent/app/queue"

func release(p *payload) queue.Job {
	if p.Release.Tag == "" { // a draft
		return nil
	}
	return Release{Origin: p.origin(), Tag: p.Release.Tag}
}
