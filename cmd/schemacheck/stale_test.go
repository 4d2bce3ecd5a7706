package main

import (
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
)

func TestAcceptingDropsItsOwnStaleEntries(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.19.0")
	const byHand = "ignore:\n  - {rule: zero-value, reason: by hand} # ours\n"
	w.write(config.Name, byHand+"  - {rule: model-null, fault: 'error: Model Field Cannot Be Null: cloud.model.Name', reason: old}\n")
	w.run(args("-accept", "known"), passed, "Added 6 ignores to .schemacheck.yaml, and dropped 1 that covered nothing.")
	w.edit(thingFile, regionField, "")
	w.run(args("-strict"), failed, "with -accept, which drops it")
	w.run(args("-accept", "known"), passed, "Added 0 ignores to .schemacheck.yaml, and dropped 2 that", "0 errors, 1 warning")
	if saved := w.read(config.Name); !strings.HasPrefix(saved, byHand) || strings.Contains(saved, "model-") {
		t.Errorf("the file holds:\n%s", saved)
	}

	// The faults of a type that cannot be checked may still be there.
	w.addGadget("")
	w.panicIn(thingFile, schemaMethod)
	w.run(args("-accept", "known"), passed, "Added 2 ignores to .schemacheck.yaml.")
}

func TestAnEntryForAReleaseIsStaleOnlyAgainstThatRelease(t *testing.T) {
	t.Parallel()
	w := released(t)
	working := w.read(thingFile)
	w.makeNameDynamic()
	w.run(args("-against", "latest", "-accept", "known"), passed, "Added 2 ignores")
	w.commit("v2.0.0")
	w.write(config.Name, w.read(config.Name)+"  - {rule: breaking-change, name: examplecloud_thing, fault: 'error: Type Is Removed: present to absent', reason: old}\n")
	w.commit("")
	w.run(args("-against", "latest", "-strict"), passed, "Compared with v2.0.0.")
	w.run(args("-against", "latest", "-accept", "known"), passed, "Added 0 ignores to .schemacheck.yaml.")
	w.run(args("-accept", "known"), passed, "Added 2 ignores to .schemacheck.yaml.")

	// The next change of that attribute's type is a new fault.
	w.edit(thingFile, "schema.DynamicAttribute", "schema.BoolAttribute")
	w.edit(thingFile, "types.Dynamic", "types.Bool")
	w.run(latest, failed, "[stranded-state]")

	w.write(thingFile, working)
	w.run(args("-against", "v1.0.0", "-accept", "known"), passed, "dropped 2 that")
}

func TestAnEntryForOtherCodeIsNotStale(t *testing.T) {
	t.Parallel()
	w := sound(t)
	const tagged = "internal/cloud/gadget.go"
	w.addGadget("Version: -1")
	w.write("internal/cloud/plain.go", "//go:build !b\n\n"+strings.Replace(w.read(tagged), "Version: -1", "", 1))
	w.write(tagged, "//go:build b\n\n"+w.read(tagged))
	w.run(args("-tags", "b", "-accept", "known"), passed, "Added 3 ignores")
	w.write(config.Name, w.read(config.Name)+"  - {rule: refused-schema, name: examplecloud_gadget, fault: 'error: Version Is Negative', reason: old}\n")
	w.run(args("-strict"), passed)
	w.run(args("-accept", "known"), passed, "Added 0 ignores to .schemacheck.yaml.")
	w.edit(tagged, "Version: -1", "")
	w.run(args("-tags", "b", "-accept", "known"), passed, "dropped 1 that")

	w.addSecondProvider()
	w.run(args("cmd/two", "-accept", "known"), passed, "ignores to .schemacheck.yaml.")
	w.run(args("-provider", "example.com/cloud/internal/cloud.New", "-strict"), passed)
}
