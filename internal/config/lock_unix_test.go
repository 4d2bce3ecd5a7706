//go:build unix

package config_test

import (
	"errors"
	"os"
	"syscall"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func TestAFolderThatStaysLockedIsNoHang(t *testing.T) {
	root, file := saved(t, "")
	held := Must(os.Open(root))
	err := errors.Join(syscall.Flock(int(held.Fd()), syscall.LOCK_EX), update(root, config.Change{Add: []config.Entry{entry("new")}}), held.Close())
	ExpectFailure(t, "a run", err, "")
	expectFile(t, file, "ignore:\n"+indented("  "))
}
