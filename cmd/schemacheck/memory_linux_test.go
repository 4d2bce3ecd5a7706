package main

import (
	"fmt"
	"syscall"
	"testing"
)

// BenchmarkMemory gives the peak of a run's largest process, which may be Go's linker.
func BenchmarkMemory(b *testing.B) {
	for _, size := range sizes {
		b.Run(fmt.Sprintf("provider=%dx%d/mode=command", size[0], size[1]), func(b *testing.B) {
			w := generated(b, size[0], size[1])
			w.run(nil, passed)
			var peakKiB int64
			for b.Loop() {
				cmd, _ := w.command()
				if err := cmd.Run(); err != nil {
					b.Fatal(err)
				}
				peakKiB = max(peakKiB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			}
			b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
		})
	}
}
