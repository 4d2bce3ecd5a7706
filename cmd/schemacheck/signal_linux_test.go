package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

// waitFor polls until something is so, and gives up long after it should have been.
func waitFor(t *testing.T, what string, is func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !is(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// running returns the command line of each process that has a text in its environment.
func running(text string) (commands []string) {
	for _, dir := range Must(filepath.Glob("/proc/[0-9]*")) {
		// A process that has ended has neither file.
		environment, _ := os.ReadFile(dir + "/environ")
		if command, _ := os.ReadFile(dir + "/cmdline"); bytes.Contains(environment, []byte(text)) {
			commands = append(commands, string(command))
		}
	}
	return commands
}

// signalAt sends a signal to a run once it has started a certain program, and
// expects nothing to be left of the run.
func (w *workspace) signalAt(t *testing.T, program string, signal syscall.Signal, args ...string) {
	t.Helper()
	cmd, temp := w.command(args...)
	mark := "RUN=" + temp
	cmd.Env = append(cmd.Env, mark)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "it started "+program, func() bool {
		return slices.ContainsFunc(running(mark), func(command string) bool { return strings.Contains(command, program) })
	})
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	err := cmd.Wait()
	if left := Must(os.ReadDir(temp)); signal != syscall.SIGKILL && (cmd.ProcessState.ExitCode() != couldNotCheck || len(left) > 0) {
		t.Errorf("after %v: %v, leaving %v", signal, err, left)
	}
	waitFor(t, fmt.Sprint("all its programs ended after ", signal), func() bool { return len(running(mark)) == 0 })
}

func TestASignalLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	w := sound(t)
	// The program that hangs is not the command's own child.
	w.write("internal/cloud/init.go", "package cloud\nimport \"os/exec\"\nfunc init() { exec.Command(\"sleep\", \"3600\").Run() }\n")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGKILL} {
		w.signalAt(t, "sleep\x003600", signal)
	}
	w.commit("v1.0.0")
	w.remove("internal/cloud/init.go")
	w.signalAt(t, "sleep\x003600", syscall.SIGINT, "-against", "v1.0.0")
}

func TestAnInterruptDoesNotWaitForTheCodeToBeRead(t *testing.T) {
	w, temp := sound(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := command.Run(ctx, command.Options{Arguments: []string{w.root}, Stage: func(stage string) {
		if stage == "Reading its code" {
			// This stage lasts for as long as the test does.
			interrupt()
			<-t.Context().Done()
		}
	}})
	if left := Must(os.ReadDir(temp)); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}

func TestAWriteThatFailsLeavesTheFileAsItWas(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	before := strings.Repeat("# a comment\n", 1000)
	w.write(config.Name, before)
	// The provider limits the size of the files that its parent, the command, may write.
	w.write("internal/cloud/init.go", fmt.Sprintf(`package cloud
		import ("os"; "syscall"; "unsafe")
		func init() {
			limit := syscall.Rlimit{Cur: %d, Max: %[1]d}
			syscall.RawSyscall6(syscall.SYS_PRLIMIT64, uintptr(os.Getppid()), syscall.RLIMIT_FSIZE, uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
		}`, len(before)+100))
	w.run(args("-accept", "known"), couldNotCheck, "which is as it was", "file too large")
	if left := Must(filepath.Glob(filepath.Join(w.root, config.Name+"*"))); w.read(config.Name) != before || len(left) != 1 {
		t.Errorf("it leaves %v, with:\n%s", left, w.read(config.Name))
	}
}
