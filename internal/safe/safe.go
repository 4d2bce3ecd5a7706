// Package safe calls provider code, which may panic.
package safe

import "fmt"

// Call runs f and returns its panic, if any, as an error.
func Call(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	f()
	return nil
}

// Get is Call for a function with a result, which is zero after a panic.
func Get[T any](f func() T) (result T, err error) {
	err = Call(func() { result = f() })
	return result, err
}
