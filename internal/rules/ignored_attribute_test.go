package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// sentIn returns a resource whose Create and Update each add some code to their requests. Its Read shows what the API has.
func sentIn(attribute, create, update string) trial.Code {
	putting := func(code string) string {
		return getPlan + "in := m.request(ctx, d)\n" + code + "\n" + strings.Replace(putIt, "m.request(ctx, d)", "in", 1) + saveIt
	}
	c := life{attribute: attribute, send: "_ = in", methods: methods{"Create": putting(create), "Update": putting(update), "Read": getState + getIt + saveText + "\n" + saveIt}}.code()
	c.Attributes += ", // here\n//"
	return c
}

func init() {
	const (
		plain    = "schema.StringAttribute{Required: true}"
		ifFixed  = "«¦" + sendText + "»"
		unseen   = `reflect.ValueOf(&in).Elem().FieldByName("Text").SetString(reflect.ValueOf(m).Field(2).Interface().(types.String).ValueString())`
		keepsOld = "if got, err := get(ctx, m.ID.ValueString()); err == nil { in.Text = got.Text }"
	)
	proveByStory(applying(withOuter, named+`outer = "c"`), []codeVerdict{
		{"no operation uses an attribute", "warning ignored-attribute", differs, sentIn(plain, ifFixed, ifFixed)},
		{"Create does not use an attribute", "warning ignored-attribute", differs, sentIn(plain, ifFixed, sendText)},
		{"Update does not use an attribute", "warning ignored-attribute", differs, sentIn("schema.StringAttribute{Required: true«¦, PlanModifiers: replaces»}", sendText, keepsOld)},
		{"a model is handed to reflection", "", "", sentIn(plain, unseen, unseen)},
		{"an attribute is formatted", "", "", sentIn(plain, sendText, `in.Text = strings.Trim(fmt.Sprint(m.Outer), "\"")`)},
		{"a callback that is kept in a struct uses an attribute", "", "", sentIn(plain, sendText, `pool := &sync.Pool{New: func() any { return m.Outer.ValueString() }}
			in.Text = pool.Get().(string)`)},
	}...)
	stories["Create does not use an attribute"] = applying(withOuter)
	unused := func(attribute string, more methods) trial.Code {
		return life{attribute: attribute, send: "_ = in", methods: more}.code()
	}
	proveByStory(applying(withOuter), []codeVerdict{
		{"an attribute only replaces", "", "", unused(replacingString, nil)},
		{"a deprecated attribute does nothing", "", "", unused(`schema.StringAttribute{Optional: true, DeprecationMessage: "It does nothing."}`, nil)},
		{"an attribute is an option of Create", "", "", life{send: "_ = in", methods: methods{"Create": getPlan + "ask(ctx, false, m.Outer.ValueString())\n" + putIt + saveIt}}.code()},
		{"only Delete uses an attribute", "", "", unused("optional", methods{"Delete": getState + `if m.Outer.ValueString() != "keep" { os.Remove("one.json") }`})},
		{"a write-only attribute is taken from the plan", "error ignored-attribute", "never reaches the API", life{
			attribute: "schema.StringAttribute{Required: true, WriteOnly: true}", send: sendText + " // here",
			methods: methods{"Create": strings.Replace(getPlan, "Plan", "«Plan¦Config»", 1) + putIt + `if out.Text == "" { d.AddError("It never reaches the API", "") }` + "\n" + saveIt},
		}.code()},
	}...)
}
