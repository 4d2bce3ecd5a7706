package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

const help = `Usage: schemacheck [flags] [folders, files or packages]

Checks the provider in the Go module that holds them, or else the current folder.
It builds the provider and runs its init and schema code.

  -against REF|FILE  also compare with a release: a git ref, "latest", or the
                     output of "terraform providers schema -json"
  -format F          text (default), line (for editors), json, sarif or github
  -fix               apply the edits that are certain, and pass a second check
  -diff              print those edits and change nothing; exit 1 if there are any
  -pedantic          also give notes
  -strict            fail on warnings too
  -accept REASON     add the present findings to .schemacheck.yaml, and exit 0
  -provider EXPR     the provider, where it cannot be found:
                     'example.com/x/internal/provider.New("dev")()'
  -tags T            build tags, separated by commas
  -rules             list the rules
  -explain RULE      print one rule's page
  -v                 also list what could not be checked, and why
  -version           print the version

Exit code 0: no error. 1: errors. 2: it could not check.
`

var formats = []string{"text", "line", "json", "sarif", "github"}

type flags struct {
	command.Options
	format, explain      string
	rules, version, help bool
}

func parse(args []string) (*flags, error) {
	f := new(flags)
	set := flag.NewFlagSet("schemacheck", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.StringVar(&f.Against, "against", "", "")
	set.StringVar(&f.format, "format", "text", "")
	pedantic, strict := set.Bool("pedantic", false, ""), set.Bool("strict", false, "")
	set.BoolVar(&f.Fix, "fix", false, "")
	set.BoolVar(&f.Diff, "diff", false, "")
	set.StringVar(&f.Accept, "accept", "", "")
	set.StringVar(&f.Provider, "provider", "", "")
	set.StringVar(&f.Tags, "tags", "", "")
	set.BoolVar(&f.rules, "rules", false, "")
	set.StringVar(&f.explain, "explain", "", "")
	set.BoolVar(&f.Verbose, "v", false, "")
	set.BoolVar(&f.version, "version", false, "")
	// Flags may also follow the arguments.
	for {
		err := set.Parse(args)
		if f.help = errors.Is(err, flag.ErrHelp); f.help {
			return f, nil
		} else if err != nil {
			return nil, explainFlagError(set, err)
		}
		if set.NArg() == 0 {
			break
		}
		f.Arguments, args = append(f.Arguments, set.Arg(0)), set.Args()[1:]
	}
	var err error
	set.Visit(func(given *flag.Flag) {
		value := given.Value.String()
		name, _, _ := strings.Cut(strings.TrimLeft(value, "-"), "=")
		switch {
		case given.Name == "pedantic":
			f.Pedantic = pedantic
		case given.Name == "strict":
			f.Strict = strict
		case strings.TrimSpace(value) == "" && slices.Contains([]string{"accept", "against", "explain"}, given.Name):
			err = fmt.Errorf("-%s needs a value, and was given an empty one", given.Name)
		case strings.HasPrefix(value, "-") && (set.Lookup(name) != nil || given.Name == "accept" && !strings.Contains(value, " ")):
			err = fmt.Errorf("-%s needs a value, and is followed by the flag %s", given.Name, value)
		case given.Name == "accept" && (value == "." || strings.HasPrefix(value, "./")):
			err = fmt.Errorf(`-accept needs a reason, and is followed by the folder %s: write -accept "why" %[1]s`, value)
		}
	})
	if f.Diff && (f.Accept != "" || f.format != "text") {
		return nil, errors.New("-diff prints only a diff and changes nothing, so it goes with neither -accept nor -format")
	} else if !slices.Contains(formats, f.format) {
		return nil, fmt.Errorf("unknown format %q; did you mean %q? The formats are %s", f.format, spell.Nearest(f.format, formats), strings.Join(formats, ", "))
	}
	return f, err
}

func explainFlagError(set *flag.FlagSet, err error) error {
	unknown, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !ok {
		return fmt.Errorf("%w; -help lists the flags", err)
	}
	var names []string
	set.VisitAll(func(f *flag.Flag) {
		if f.Name != "v" || strings.HasPrefix("verbose", unknown) {
			names = append(names, f.Name)
		}
	})
	return fmt.Errorf("unknown flag -%s; did you mean -%s? -help lists the flags", unknown, spell.Nearest(unknown, names))
}

// answer returns the text for the flags that ask about schemacheck itself.
func (f *flags) answer() (text string, asked bool, _ error) {
	switch {
	case f.help:
		return help, true, nil
	case f.version:
		return "schemacheck " + ownVersion() + "\n", true, nil
	case f.rules:
		for _, r := range rules.All {
			text += fmt.Sprintf("%-22s %s\n", r.ID, r.Finds)
		}
		return text, true, nil
	case f.explain != "":
		r := rules.Find(finding.Rule(f.explain))
		if r == nil {
			return "", true, rules.Unknown(finding.Rule(f.explain))
		}
		return fmt.Sprintf("# %s\n\nFinds %s.\n\n%s", r.ID, r.Finds, r.Page()), true, nil
	}
	return "", false, nil
}

func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
