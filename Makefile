# Flags for every test run, as in: make test TESTFLAGS=-race
TESTFLAGS ?=
# The programs that the tests and benchmarks run: those on the PATH, by default.
CLIS ?= $(foreach cli,terraform tofu,$(shell command -v $(cli)))
# The shapes of real providers and the small faulty cases, kept beside the checkout.
CORPUS := $(wildcard ../shared/shapes)
MODULES := . internal/acctest $(if $(CORPUS),internal/corpus)

BENCH ?= .
BENCHFLAGS ?= -count=6
BENCHSTAT := golang.org/x/perf/cmd/benchstat@v0.0.0-20260929162123-406019bb8b68

.PHONY: demo test testacc corpus bench lint

demo:
	@go run ./testprovider/cmd/demo

test:
	go test $(TESTFLAGS) ./...
	go -C internal/acctest test $(TESTFLAGS) -skip UnderCLI ./...

testacc:
ifeq ($(strip $(CLIS)),)
	@echo "Neither terraform nor tofu is on the PATH. Install one of them:"
	@echo "  https://developer.hashicorp.com/terraform/install"
	@echo "  https://opentofu.org/docs/intro/install/"
	@echo "or name it: make testacc CLIS=/path/to/tofu"
	@exit 1
endif
	SCHEMACHECK_CLIS="$(strip $(CLIS))" go -C internal/acctest test $(TESTFLAGS) -count=1 -run UnderCLI .

corpus:
ifeq ($(CORPUS),)
	$(error the corpus is not part of this repository, and ../shared/shapes does not exist)
endif
	go -C internal/corpus test $(TESTFLAGS) ./...

bench:
	go test -run '^$$' -bench '$(BENCH)' -timeout 0 $(BENCHFLAGS) ./internal/bench > bench.txt
ifneq ($(CORPUS),)
	SCHEMACHECK_CLIS="$(strip $(CLIS))" go -C internal/corpus test -run '^$$' -bench '$(BENCH)' -timeout 0 $(BENCHFLAGS) . >> bench.txt
endif
	go run $(BENCHSTAT) -table .name -ignore pkg -row /provider -col /mode bench.txt

lint:
	set -e; for module in $(MODULES); do (cd $$module && go vet ./... && golangci-lint run ./...); done
