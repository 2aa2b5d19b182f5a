package event

import "precedent/app/queue"

func installation(p *payload) queue.Job {
	return Installation{queue.Origin{Delivery: p.delivery, Installation: p.Installation.ID}}
}

// repository has the installation's whole list read again, which shows a rename,
// a transfer, a change of visibility and a deletion alike.
func repository(p *payload) queue.Job {
	if p.is("edited") { // its description or topics
		return nil
	}
	return installation(p)
}
