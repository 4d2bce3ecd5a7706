package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// askingBy returns a resource whose Read asks the API for the object with some ID.
func askingBy(id string) trial.Code {
	return life{methods: methods{"Read": getState + strings.Replace(strings.Replace(getIt, "m.ID.ValueString()", id, 1), "\n", " // here\n", 1) + saveIt}}.code()
}

func init() {
	const valueString = "«String¦ValueString»()"
	proveByStory(applying(withOuter), []codeVerdict{
		{"an ID is sent with its quotes", "warning quoted-value", "there is no such object", askingBy("m.ID." + valueString)},
		{"an ID is formatted with its quotes", "warning quoted-value", "there is no such object", askingBy(`fmt.Sprintf("./%s", m.ID«¦.ValueString()»)`)},
		{"a string is put in a request with its quotes", "warning quoted-value", inconsistent, life{send: "in.Text = m.Outer." + valueString + " // here", save: saveIfSet}.code()},
		{"a string is compared with its quotes", "warning quoted-value", inconsistent, life{
			send: "if m.Outer." + valueString + ` == "b" { in.Text = "b" } // here`, save: saveIfSet,
		}.code()},
		{"a string is saved with its quotes", "error quoted-value", inconsistent, life{attribute: "required", save: "m.Outer = types.StringValue(m.Outer." + valueString + ") // here"}.code()},
		{"a string loses its quotes again", "", "", life{attribute: "required", send: "text := m.Outer.String()\nin.Text = text[1 : len(text)-1]", save: saveText}.code()},
		{"a string is spelled for its readers", "", "", life{send: sendText + `
			if m.Outer.String() == m.Name.String() { d.AddWarning("The same", fmt.Sprintf("%s is %s", m.Outer, m.Name.String())) }
			if m.Outer.String() == "<null>" { _ = fmt.Errorf("%s", m.Outer.String()) }`}.code()},
	}...)
	proveByStory(applying(named+"outer = 1"), codeVerdict{"a number is sent as String gives it", "", "", life{
		attribute: "schema.Int64Attribute{Required: true}", goType: "types.Int64", send: "in.Text = m.Outer.String()",
	}.code()})
}
