// Command schemacheck checks a Terraform or OpenTofu provider that is built on
// terraform-plugin-framework. It needs no edit to the provider: run it in any
// folder of the provider's module.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// The exit codes.
const (
	passed = iota
	failed
	couldNotCheck
)

func main() {
	// Reading code makes much garbage. Collect it less often, while memory lasts.
	debug.SetGCPercent(300)
	debug.SetMemoryLimit(800 << 20)
	code, err := run(os.Args[1:])
	if err != nil {
		// The compiler's words and a provider's may hold anything.
		lines := strings.Split("schemacheck: "+strings.ReplaceAll(err.Error(), "\t", "    "), "\n")
		for _, line := range lines {
			fmt.Fprintln(os.Stderr, finding.Printable(line))
		}
	}
	os.Exit(code)
}

func run(args []string) (code int, err error) {
	f, err := parse(args)
	if err != nil {
		return couldNotCheck, err
	}
	text, isQuestion, err := f.answer()
	if !isQuestion {
		text, code, err = check(f)
	}
	if _, writeErr := os.Stdout.WriteString(text); err != nil || writeErr != nil {
		return couldNotCheck, cmp.Or(err, writeErr)
	}
	return code, nil
}

// runInterruptibly catches the signals that end a program, for as long as there
// is something to clean up.
func runInterruptibly(opts command.Options) (*command.Outcome, error) {
	// One that is ignored, as under nohup, stays so.
	ending := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(context.Background(), append(ending, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGABRT)...)
	defer stop()
	progress := startProgress(os.Stderr)
	defer progress.stop()
	opts.Stage = progress.stage
	out, err := command.Run(ctx, opts)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	return out, err
}

// check returns the report, also beside an error that says how little it is worth.
func check(f *flags) (text string, code int, _ error) {
	out, err := runInterruptibly(f.Options)
	if err != nil {
		return "", couldNotCheck, err
	}
	if f.Accept == "" && out.Fails {
		code = failed
	}
	// Positions have their links resolved, so the working directory must too.
	dir, _ := filepath.Abs(".")
	dir, _ = filepath.EvalSymlinks(dir)
	style := report.Style{Dir: dir, Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "", Verbose: f.Verbose}
	if f.Diff {
		fmt.Fprint(os.Stderr, report.Aside(&out.Report, style, false))
		if code = passed; out.Changes != nil {
			code = failed
		}
		return report.Diff(out.Changes, style), code, out.Inconclusive
	}
	if f.format != "text" {
		fmt.Fprint(os.Stderr, report.Aside(&out.Report, style, f.format == "github"))
	}
	switch f.format {
	case "line":
		text = report.Editor(&out.Report, style)
	case "json":
		text = report.JSON(&out.Report, out.Root)
	case "sarif":
		text = report.SARIF(&out.Report, repositoryRoot(out.Root), report.Tool{Version: ownVersion(), Home: "https://" + internal.Module})
	case "github":
		text = report.GitHub(&out.Report, repositoryRoot(out.Root))
	default:
		text = report.Text(&out.Report, style)
	}
	return text, code, out.Inconclusive
}

// repositoryRoot returns the folder around dir that holds .git, or else dir.
func repositoryRoot(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(filepath.Join(at, ".git")); err == nil {
			return at
		}
	}
	return dir
}
