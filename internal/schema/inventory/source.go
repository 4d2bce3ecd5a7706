package inventory

import (
	"reflect"
	"runtime"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
)

// Source returns the file and line of the method that gives s, if it has one.
func (s Schema) Source() (file string, line int) {
	_, at, _ := embedded.Declarer(reflect.ValueOf(s.Impl), s.Method)
	return at.File, at.Line
}

func funcName[T any](f func() T) string {
	name := runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name()
	return name[strings.LastIndex(name, "/")+1:]
}
