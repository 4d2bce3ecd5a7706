// Package extractor is the program that the command builds inside a provider's
// module. It runs the schema rules there, and writes out a snapshot.
package extractor

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/provider"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live/check"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// Output is what the program writes.
type Output struct {
	Provider *snapshot.Provider
	Findings []finding.Finding
}

// OutputVariable names the environment variable that holds the file to write.
// Provider code may print anything, so the standard output is of no use.
const OutputVariable = "SCHEMACHECK_OUTPUT"

// Main checks a provider and exits. It takes the results of any expression that
// gives a provider, or a function that leads to one.
func Main(framework snapshot.Framework, protocol5 bool, results []any) {
	var out Output
	p, err := providerIn(results)
	if err == nil {
		out.Provider, out.Findings = check.Snapshot(context.Background(), p, check.Options{Framework: framework, Protocol5: protocol5})
		var encoded []byte
		if encoded, err = json.Marshal(out); err == nil {
			err = os.WriteFile(os.Getenv(OutputVariable), encoded, 0o600)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func providerIn(results []any) (provider.Provider, error) {
	const mostCalls = 4
	for range mostCalls {
		for _, result := range results {
			if err, ok := result.(error); ok {
				return nil, fmt.Errorf("the constructor returned an error: %w", err)
			}
		}
		for _, result := range results {
			if p, ok := result.(provider.Provider); ok {
				return p, nil
			}
		}
		if len(results) == 0 || reflect.ValueOf(results[0]).Kind() != reflect.Func {
			break
		}
		results = Call(results[0])
	}
	return nil, fmt.Errorf("the expression gives %s, which is no provider.Provider", gotype.RefOf(append(results, nil)[0]).Name)
}

// Values collects the results of a call.
func Values(results ...any) []any { return results }

// Call calls a function of any signature. In place of a nil or missing argument
// it passes a version for a string, a background context, or the zero value.
func Call(function any, given ...any) (results []any) {
	f := reflect.ValueOf(function)
	count := f.Type().NumIn()
	if f.Type().IsVariadic() {
		count--
	}
	args := make([]reflect.Value, count)
	for i := range args {
		switch t := f.Type().In(i); {
		case i < len(given) && given[i] != nil && reflect.TypeOf(given[i]).ConvertibleTo(t):
			args[i] = reflect.ValueOf(given[i]).Convert(t)
		case t.Kind() == reflect.String:
			args[i] = reflect.ValueOf("0.0.0").Convert(t)
		case t == reflect.TypeFor[context.Context]():
			args[i] = reflect.ValueOf(context.Background())
		default:
			args[i] = reflect.Zero(t)
		}
	}
	for _, result := range f.Call(args) {
		results = append(results, result.Interface())
	}
	return results
}
