package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func TestGoldenAcceptingAndIgnoring(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	w.write(config.Name, "# Our own comment.\n")
	w.run(args("-accept", "known"), passed, "Added 6 ignores")
	accepted := w.read(config.Name)
	Golden(t, "testdata/accepted.golden", accepted)
	w.write(config.Name, "\ufeff"+strings.ReplaceAll(accepted, "\n", "\r\n"))
	w.edit(thingFile, "type model", "\n\ntype model")
	w.run(args("-strict"), passed, "0 errors, 0 warnings")

	w.edit(thingFile, "Version: 2", "Version: 3")
	w.run(args("-strict"), failed, "[missing-upgrader]", "[unused-ignore]")

	w.write(config.Name, "ignore:\n  - {rule: missing-upgrader, reason: unreleased}\n  - {rule: missing-attribute, reason: known}\n")
	w.edit(thingFile, "\tRegion", "\t//schemacheck:ignore model-field known\n\tRegion")
	w.edit(thingFile, "type thing", "//schemacheck:ignore zero-value stale\ntype thing")
	w.run(nil, passed, "thing.go:14:1: warning", "0 errors, 1 warning")
}

func TestAnAcceptedFaultHidesNoOther(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	w.write("internal/cloud/broken.go", `package cloud
		import ("context"; "github.com/hashicorp/terraform-plugin-framework/resource")
		func first() resource.Resource { panic("no client") }
		func second() resource.Resource { panic("no client") }
		type one struct{ thing }
		type two struct{ thing }
		func (one) Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse) {}
		func (two) Metadata(context.Context, resource.MetadataRequest, *resource.MetadataResponse) {}
		func newOne() resource.Resource { return one{} }
		func newTwo() resource.Resource { return two{} }`)
	w.list("first, newOne")
	w.run(args("-accept", "known"), passed)
	w.edit(providerFile, "first, newOne", "second, first, newOne, newTwo")
	w.run(nil, failed, "cloud.second", "Go type: cloud.two", "2 errors, 0 warnings")
	w.edit(providerFile, "second, first, newOne, newTwo", "first, newOne")

	// A second model has the same fault, so only their names tell the two apart.
	w.edit(thingFile, readsThePlan, readsThePlan+"\nresp.Diagnostics.Append(req.Plan.Get(ctx, new(other))...)")
	_, fields, _ := strings.Cut(w.read(thingFile), "type model struct {")
	fields, _, _ = strings.Cut(fields, "}")
	w.write(thingFile, w.read(thingFile)+"type other struct {"+fields+"}\n")
	w.run(nil, failed, "1 error, 0 warnings", "accepts only one of the two")
	w.run(args("-accept", "known"), passed)
	w.run(args("-strict"), passed)
}

func TestAcceptingUsesTheFileAsItIsThen(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	// The file is saved, in UTF-16, while the command runs.
	w.write("internal/cloud/init.go", fmt.Sprintf("package cloud\nimport \"os\"\nfunc init() { os.WriteFile(%q, []byte(%q), 0o600) }\n",
		filepath.Join(w.root, config.Name), "\xff\xfe#\x00\r\x00\n\x00"))
	w.run(args("-accept", "one\n\ttwo"), passed, "Added 6 ignores")
	w.remove("internal/cloud/init.go")
	if saved := w.read(config.Name); !strings.HasPrefix(saved, "\xff\xfe#\x00\r\x00\n\x00i\x00") {
		t.Errorf("the file holds %q", saved)
	}
	w.run(args("-strict"), passed)
}

func TestTheFileMayEndInYml(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.write("internal/cloud/tagged.go", "//go:build extra\n\npackage cloud\nvar _ = missing\n")
	w.write(".schemacheck.yml", "tags: extra\n")
	w.run(nil, couldNotCheck, "undefined: missing")
	w.write(".schemacheck.yml", "")
	w.run(args("-accept", "known"), passed, "Added 2 ignores to .schemacheck.yml.")
	w.write(config.Name, "")
	w.run(nil, couldNotCheck, "merge them into one")
}

func TestAnEntryMayMergeAnother(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.write(config.Name, "ignore:\n- &gap {rule: missing-upgrader, name: examplecloud_thing, reason: unreleased}\n- name: examplecloud_widget\n  <<: *gap\n")
	w.run(args("-strict"), passed)
	w.write(config.Name, "ignore:\n- &loop {rule: missing-upgrader, <<: [*loop, *loop]}\n")
	w.run(nil, couldNotCheck, ".schemacheck.yaml:2: this merges itself")
	w.write(config.Name, "ignore:\n- {rule: missing-upgrader, rule: zero-value}\n")
	w.run(nil, couldNotCheck, "comes twice")
}

func TestTheFormsOfAComment(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.edit(thingFile, "type model struct {\n", "type model struct {\n"+regionField)
	w.edit(thingFile, "Name   types.String", "Name   types.Bool")
	faulty := w.read(thingFile)
	for _, comment := range []string{
		"// schemacheck:ignore model-field,model-type known", "//schemacheck:ignore model-field, model-type known", "/* schemacheck: ignore model-type,model-field known */",
	} {
		w.write(thingFile, strings.Replace(faulty, `"region"`+"`", `"region"`+"` "+comment, 1))
		w.run(nil, passed, "0 errors, 1 warning")
	}
	w.write(thingFile, faulty+"// schemacheck:ignore model-field,model-typ known\n")
	w.run(nil, couldNotCheck, `did you mean "model-type"?`)
}
