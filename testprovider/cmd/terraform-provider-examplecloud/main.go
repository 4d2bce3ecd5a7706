// Command terraform-provider-examplecloud serves the examplecloud provider.
//
// Terraform passes a provider no arguments, so the environment variable
// EXAMPLECLOUD holds the choices, separated by commas:
//
//	fixed          serve the provider without its faults
//	bare           serve it without schemacheck
//	explain        serve it with WithExplainOnly
//	guard          serve it with WithResponseGuard
//	protocol5      serve the block resource alone, on protocol 5
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/testprovider"
)

func main() {
	choices := strings.Split(os.Getenv("EXAMPLECLOUD"), ",")
	p := testprovider.Provider{Fixed: slices.Contains(choices, "fixed"), BlocksOnly: slices.Contains(choices, "protocol5")}
	newProvider := func() provider.Provider { return p }

	serveOpts := providerserver.ServeOpts{Address: testprovider.Address}
	flag.BoolVar(&serveOpts.Debug, "debug", false, "wait for a debugger, and print how to attach Terraform")
	flag.Parse()
	if p.BlocksOnly {
		serveOpts.ProtocolVersion = 5
	}

	var opts []schemacheck.ServeOption
	if slices.Contains(choices, "explain") {
		opts = append(opts, schemacheck.WithExplainOnly())
	}
	if slices.Contains(choices, "guard") {
		opts = append(opts, schemacheck.WithResponseGuard())
	}
	var err error
	if slices.Contains(choices, "bare") {
		err = providerserver.Serve(context.Background(), newProvider, serveOpts)
	} else {
		err = schemacheck.Serve(context.Background(), newProvider, serveOpts, opts...)
	}
	if err != nil {
		log.Fatal(err)
	}
}
