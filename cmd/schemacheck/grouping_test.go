package main

import "testing"

func TestTwoCausesAreTwoFindings(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.importing(thingFile, "resource/schema/planmodifier", "resource/schema/stringplanmodifier")
	const replacing = `schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},`
	w.edit(thingFile, readsThePlan, "")
	w.edit(thingFile, "Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {",
		"Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) { resp.State.RemoveResource(nil) ")
	w.edit(thingFile, `"nested_attr": shared`, `"a": `+replacing+"\n"+`"b": `+replacing+"\n"+`"nested_attr": shared`)
	// The two resources that share the code share its findings.
	w.run(nil, failed, "2 errors, 1 warning", "examplecloud_widget.b")

	w.addGadget(`Version: 2`)
	w.run(nil, failed, "2 errors, 2 warnings")
}
