package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	isatty "github.com/mattn/go-isatty"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

func isTerminal(f *os.File) bool { return isatty.IsTerminal(f.Fd()) && os.Getenv("TERM") != "dumb" }

// progress shows the stage and the time on one line of a terminal, since a first
// run compiles for minutes. Anywhere else it shows nothing.
type progress struct {
	stages  chan string
	stopped chan struct{}
	ended   sync.WaitGroup
}

func startProgress(out *os.File) *progress {
	p := &progress{stages: make(chan string), stopped: make(chan struct{})}
	show := func(string) {}
	if isTerminal(out) {
		// Nothing is lost if the terminal has gone.
		show = func(line string) { _, _ = out.WriteString("\r\x1b[K" + line) }
	}
	p.ended.Go(func() {
		defer show("")
		start, ticks := time.Now(), time.Tick(time.Second)
		for stage := "Starting"; ; {
			show(fmt.Sprintf("%s… %v", finding.Printable(stage), time.Since(start).Round(time.Second)))
			select {
			case stage = <-p.stages:
			case <-p.stopped:
				return
			case <-ticks:
			}
		}
	})
	return p
}

// stage may still be called after stop, by a run that was interrupted.
func (p *progress) stage(name string) {
	select {
	case p.stages <- name:
	case <-p.stopped:
	}
}

func (p *progress) stop() {
	close(p.stopped)
	p.ended.Wait()
}
