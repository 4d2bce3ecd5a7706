# Flags for every test run, as in: make test TESTFLAGS=-race
TESTFLAGS ?=
# The programs that the tests and benchmarks run: those on the PATH, by default.
CLIS ?= $(foreach cli,terraform tofu,$(shell command -v $(cli)))
# The shapes of real providers and rebuilt bug reports, kept beside the checkout.
CORPUS := $(wildcard ../shared/shapes)
MODULES := . test $(if $(CORPUS),test/corpus)

BENCH ?= .
BENCHFLAGS ?= -count=6
BENCHSTAT := golang.org/x/perf/cmd/benchstat@v0.0.0-20260929162123-406019bb8b68

.PHONY: demo test testacc corpus update cover bench lint

demo:
	@echo "===== The command ====="; echo
	@go build -o bin/schemacheck ./cmd/schemacheck
	@bin/schemacheck testprovider/cmd/terraform-provider-examplecloud; test $$? = 1
	@echo; echo "===== The library ====="; echo
	@go run ./testprovider/cmd/demo

test:
	go test -timeout 60m $(TESTFLAGS) -skip UnderCLI ./...
	go -C test test $(TESTFLAGS) -skip UnderCLI ./...

testacc:
ifeq ($(strip $(CLIS)),)
	@echo "Neither terraform nor tofu is on the PATH. Install one of them:"
	@echo "  https://developer.hashicorp.com/terraform/install"
	@echo "  https://opentofu.org/docs/intro/install/"
	@echo "or name it: make testacc CLIS=/path/to/tofu"
	@exit 1
endif
	SCHEMACHECK_CLIS="$(strip $(CLIS))" go test -timeout 30m $(TESTFLAGS) -count=1 -run UnderCLI ./internal/rules ./internal/server ./cmd/schemacheck
	SCHEMACHECK_CLIS="$(strip $(CLIS))" go -C test test $(TESTFLAGS) -count=1 -run UnderCLI .

corpus:
ifeq ($(CORPUS),)
	$(error the corpus is not part of this repository, and ../shared/shapes does not exist)
endif
	go -C test/corpus test -timeout 30m $(TESTFLAGS) ./...

update:
	go test ./internal/rules ./internal/server ./cmd/schemacheck -run 'Golden|Generated' -update

# The library is package schemacheck and all of ours that it imports.
cover:
	go test -skip UnderCLI -coverprofile cover.out \
		-coverpkg "$$(go list -deps ./schemacheck | grep "^$$(go list -m)" | paste -sd, -)" ./schemacheck ./internal/... > /dev/null
	go tool cover -func cover.out | tail -n 1

bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 0 $(BENCHFLAGS) ./internal/testkit/bench ./cmd/schemacheck > bench.txt
ifneq ($(CORPUS),)
	SCHEMACHECK_CLIS="$(strip $(CLIS))" go -C test/corpus test -run '^$$' -bench '$(BENCH)' -timeout 0 $(BENCHFLAGS) . >> bench.txt
endif
	go run $(BENCHSTAT) -table .name -ignore pkg -row /provider -col /mode bench.txt

lint:
	set -e; for module in $(MODULES); do (cd $$module && go vet ./... && golangci-lint run ./...); done
