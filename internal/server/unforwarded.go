package server

import (
	"context"
	"fmt"
	"reflect"
	"strings"
)

// unforwarded returns an error that names the calls which inner has and the
// interface Known lacks. The protocol adds calls through optional interfaces, and a
// wrapper built before one was added hides it without a compile error.
func unforwarded[Known any](inner any) error {
	from, to := reflect.TypeOf(inner), reflect.TypeFor[Known]()
	if _, ok := inner.(Known); ok && from.NumMethod() == to.NumMethod() {
		return nil
	}
	var calls []string
	for i := 0; from != nil && i < from.NumMethod(); i++ {
		m := from.Method(i)
		isCall := m.Type.NumIn() == 3 && m.Type.In(1) == reflect.TypeFor[context.Context]() &&
			m.Type.NumOut() == 2 && m.Type.Out(1) == reflect.TypeFor[error]()
		if _, forwarded := to.MethodByName(m.Name); isCall && !forwarded {
			calls = append(calls, m.Name)
		}
	}
	if calls == nil {
		return nil
	}
	return fmt.Errorf("schemacheck does not forward these calls of %s, so Terraform cannot make them: %s; upgrade schemacheck", from, strings.Join(calls, ", "))
}
