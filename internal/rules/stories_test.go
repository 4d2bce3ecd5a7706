package rules_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// step is a command line for terraform or tofu, with the body of the resource that it is run on.
type step struct{ command, body string }

// forget is the step that loses the state.
const forget = "forget"

// later is a string that is unknown until the apply.
const later = "terraform_data.later.id"

// stories holds, by name, what a user does to meet each code verdict that only the real programs can judge.
var stories = map[string][]step{}

// proveByStory is proveCode for verdicts that share a story.
func proveByStory(story []step, all ...codeVerdict) {
	for _, v := range all {
		stories[v.name] = story
	}
	proveCode(all)
}

// applying returns the story of a user who applies each body in its turn, and then plans.
func applying(bodies ...string) (story []step) {
	for _, body := range bodies {
		story = append(story, step{"apply", body})
	}
	return append(story, step{"plan -detailed-exitcode", bodies[len(bodies)-1]})
}

// follow takes the steps with one type of a trial, and returns the output of the first that fails.
func follow(t *testing.T, cli tfcli.CLI, program string, number int, story []step) (failure string) {
	// OpenTofu does not always show why a provider crashed.
	crashes := filepath.Join(t.TempDir(), "crashes")
	dir := cli.NewDir(t, program, fmt.Sprint("TRIAL_CASE=", number), "TRIAL_CRASHES="+crashes)
	for _, s := range story {
		if s.command == forget {
			dir.Write("terraform.tfstate", "")
			continue
		}
		words, text := strings.Fields(s.command), thing(s.body)
		if strings.Contains(text, later) {
			text += `resource "terraform_data" "later" {}`
		}
		if out, err := dir.Write("main.tf", text).Run(words[0], words[1:]...); err != nil {
			crash, _ := os.ReadFile(crashes)
			return cmp.Or(out, err.Error()) + string(crash)
		}
	}
	return ""
}

func TestCodeVerdictsUnderCLI(t *testing.T) {
	tfcli.All(t)
	var told []codeVerdict
	var all []trial.Code
	for _, v := range codeVerdicts {
		if stories[v.name] != nil {
			told, all = append(told, v), append(all, v.variant(true), v.variant(false))
		}
	}
	program := trial.Build(t, all)
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		for i, v := range told {
			t.Run(v.name, func(t *testing.T) {
				t.Parallel()
				if v.fails != "" {
					if failure := follow(t, cli, program, 2*i, stories[v.name]); !strings.Contains(failure, v.fails) {
						t.Errorf("the fault should show %q, and gives: %s", v.fails, failure)
					}
				} else if !reflect.DeepEqual(all[2*i], all[2*i+1]) {
					t.Error("sound code needs no fix")
				}
				if failure := follow(t, cli, program, 2*i+1, stories[v.name]); failure != "" {
					t.Errorf("the sound code gives: %s", failure)
				}
			})
		}
	})
}

// life is a resource that sends its attributes to an API, and saves the answer. Beside "id"
// and "name" it has "outer", which is what a test is about.
type life struct {
	// attribute or block declares that, and goType is its field's. The default is an optional string.
	attribute, block, goType string
	// send fills the request in from the model m, and save fills m from the answer out.
	send, save   string
	declarations string
	// methods replaces some of the usual ones.
	methods methods
}

const (
	getPlan  = "var m model$\nif d.Append(req.Plan.Get(ctx, &m)...); d.HasError() { return }\n"
	getState = "var m model$\nif d.Append(req.State.Get(ctx, &m)...); d.HasError() { return }\n"
	putIt    = "out, err := put(ctx, m.request(ctx, d))\nif err != nil { d.AddError(\"Cannot put it\", err.Error()); return }\n"
	getIt    = "out, err := get(ctx, m.ID.ValueString())\nif err != nil { d.AddError(\"Cannot get it\", err.Error()); return }\n"
	saveIt   = "m.save(ctx, out, d)\nd.Append(resp.State.Set(ctx, m)...)"

	// loggingAll is a Delete by which no attribute is ignored.
	loggingAll = getState + "fmt.Fprint(io.Discard, m)"

	sendText = "in.Text = m.Outer.ValueString()"
)

func (l life) code() trial.Code {
	c := trial.Code{
		Attributes: `"id": kept, "name": required, "outer": ` + cmp.Or(l.attribute, "optional"),
		Methods:    methods{"Create": getPlan + putIt + saveIt, "Update": getPlan + putIt + saveIt, "Read": getState + getIt + saveIt},
		Declarations: l.declarations + "\ntype model$ struct {\nID types.String " + tag("id") + "\nName types.String " + tag("name") + "\nOuter " + cmp.Or(l.goType, "types.String") + " " + tag("outer") + `
			}
			func (m *model$) request(ctx context.Context, d *diag.Diagnostics) (in remote) {
				in.Name = m.Name.ValueString()
				` + cmp.Or(l.send, sendText) + `
				return in
			}
			func (m *model$) save(ctx context.Context, out *remote, d *diag.Diagnostics) {
				m.ID, m.Name = types.StringValue(out.ID), types.StringValue(out.Name)
				` + l.save + "\n}",
	}
	if l.block != "" {
		c.Attributes, c.Blocks = `"id": kept, "name": required`, `"outer": `+l.block
	}
	for name, body := range l.methods {
		c.Methods[name] = body
	}
	return c
}

const named = "name = \"a\"\n"

const passingID = `resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)`

// importing returns the story of a user who applies a body, forgets the object, imports it and plans.
func importing(body string) []step {
	return []step{{"apply", body}, {forget, body}, {"import examplecloud_thing.a one", body}, {"plan -detailed-exitcode", body}}
}
