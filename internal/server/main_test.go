package server_test

import (
	"testing"

	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func TestMain(m *testing.M) { Main(m) }
