package server

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// problem is an error diagnostic of either protocol.
type problem struct{ summary, detail string }

func problems(found []finding.Finding) []problem {
	const most = 50
	var out []problem
	seen := map[string]bool{}
	for _, f := range found {
		if detail := f.Detail(); !seen[detail] {
			seen[detail], out = true, append(out, problem{f.Summary, detail})
		}
	}
	if rest := len(out) - most; rest > 0 {
		out = append(out[:most], problem{"More Schema Errors", fmt.Sprintf(
			"%d more errors are not shown. The provider's log has them all, with TF_LOG=ERROR, and so does schemacheck.Verify in a unit test.", rest)})
	}
	return out
}

var noServer = problem{"Provider Has No Server", "The server factory given to schemacheck is nil, or returned nil. This is a bug in the provider."}

// notImplemented words a call that the wrapped server lacks.
func notImplemented(call string) problem {
	return problem{"Provider " + call + " Not Implemented", "The " + call + " call is not implemented by this provider."}
}
