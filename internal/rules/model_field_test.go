package rules_test

func init() {
	prove([]verdict{
		tagged("model lacks a field", "error model-field second", firstModel{}),
		tagged("model has a surplus field", "error model-field region", surplusModel{}),
		tagged("field has no tag", "error model-field second", untaggedModel{}),
		tagged("tag is misspelt", "error model-field second", misspeltModel{}),
		tagged("tag is invalid", "error model-field second", invalidModel{}),
		tagged("tag is repeated", "error model-field second", repeatedModel{}),
		tagged("struct is embedded by pointer", "error model-field", pointerModel{}),
		tagged("embedded, skipped and unexported fields", "", skippingModel{}),
	})
}
