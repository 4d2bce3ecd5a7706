package server

import (
	"context"
	"time"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// patience is the longest that a call waits for work of ours. Checking a schema
// takes milliseconds, unless provider code stalls.
const patience = 3 * time.Second

// task is work that calls provider code, on a goroutine of its own.
type task struct {
	done     chan struct{}
	deadline time.Time
}

// start begins a task. Other calls may come to need its result, so it outlives
// the call that began it, and ends at StopProvider.
func (w *wrapper) start(ctx context.Context, work func(context.Context)) *task {
	t := &task{make(chan struct{}), time.Now().Add(patience)}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	if w.stopped.Err() == nil {
		// Terraform still saves the results that come after a stop, so a task that
		// begins then runs to its end.
		release := context.AfterFunc(w.stopped, cancel)
		context.AfterFunc(ctx, func() { release() })
	}
	go func() {
		defer cancel()
		defer close(t.done)
		if err := safe.Call(func() { work(ctx) }); err != nil {
			logOwnBug(ctx, err)
		}
	}()
	return t
}

// wait reports whether t has ended. It gives up at t's deadline, and soon after
// the call is cancelled or the provider stopped.
func (w *wrapper) wait(ctx context.Context, t *task) bool {
	select {
	case <-t.done:
		return true
	default:
	}
	const lastChance = 100 * time.Millisecond
	select {
	case <-t.done:
		return true
	case <-time.After(time.Until(t.deadline)):
		return false
	case <-ctx.Done():
	case <-w.stopped.Done():
	}
	select {
	case <-t.done:
		return true
	case <-time.After(lastChance):
		return false
	}
}
