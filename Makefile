# Not ./...: the packages under katas/ are the learner's, and may be half written. A stub fails its example.
PACKAGES = ./cmd/... ./grader/... ./internal/... ./katas $(shell go list ./solutions/... | grep -v '/stub$$')
SOURCES := go.mod go.sum katas/embed.go katas/BASICS.md \
	$(wildcard $(foreach page,README LESSON HINTS CARDS,katas/*/$(page).md)) \
	$(shell find cmd grader internal solutions -name '*[!A-Za-z0-9_.-]*' -prune -o -print)

# These reach the shell through the environment, so that any path is only a path.
override KATA := $(value KATA)
override SRC := $(value SRC)
export KATA SRC
NEED_KATA = test -n "$$KATA" || { echo "Name a kata, as in: make $@ KATA=pool. To see them all: make list" >&2; exit 2; }

.PHONY: help grade practice hunt list test test-all test-short lint dist bench mutate soak explore
MAKEFLAGS += --no-builtin-rules

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' Makefile

grade: bin/kata ## grade KATA=pool; SRC=path for other code, ARGS=--strict for flags
	@$(NEED_KATA)
	@bin/kata grade $(ARGS) -- "$$KATA" $${SRC:+"$$SRC"}

practice: bin/kata ## start a timed round of KATA=pool, or of whatever is best next
	@bin/kata practice $(ARGS) -- $${KATA:+"$$KATA"}

hunt: bin/kata ## find and fix the one bug in a solution; KATA=pool for that kata's
	@bin/kata hunt $(ARGS) -- $${KATA:+"$$KATA"}

list: bin/kata ## show the katas, your progress and what to do next
	@bin/kata list

bin/kata: $(SOURCES)
	@command -v go >/dev/null || { echo "Go was not found. Install 1.26 or later from https://go.dev/dl" >&2; exit 3; }
	@echo "Building bin/kata. The first build downloads its modules, and can take a minute or two." >&2
	@go build -o $@ ./cmd/kata
	@touch $@

test: ## test the project, with each reference and one specimen in 40
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || echo "There is no chromium on PATH, so the HTML report's browser test is skipped."
	go test -timeout 60m $(TEST_FLAGS) $(PACKAGES)

test-all: export INFLIGHT_TEST_ALL = 1
test-all: TEST_FLAGS = -count=1
test-all: test ## the same with every specimen, trusting no earlier pass

test-short: ## the quick tests, which grade only the references
	go test -short $(PACKAGES)

lint: ## run gofmt, go vet and staticcheck
	@unformatted=$$(gofmt -l cmd grader internal katas solutions | grep -v '/testdata/tricky/'); \
		test -z "$$unformatted" || { echo "gofmt would change:" $$unformatted >&2; exit 1; }
	go vet ./...
	go run honnef.co/go/tools/cmd/staticcheck@v0.8.2 ./...

dist: ## build archives with checksums for Linux, macOS and Windows; VERSION=v1.2.0 names them
	go run ./internal/dist -version "$$VERSION" $(ARGS)

bench: ## time edit-to-verdict against Go's own build, and the cost of larger scenarios
	go test -run '^$$' -bench TenTimesTheTasks -benchtime 5x ./grader/internal/host/engine
	go run ./grader/internal/measure/bench $(ARGS) $$KATA

mutate: ## grade mutants of right solutions
	go run ./grader/internal/measure/mutate $(ARGS) $$KATA

soak: ## grade every specimen on 10 seeds, half of them under load
	go run ./grader/internal/measure/soak $(ARGS) $$KATA

explore: ## count the wrong specimens that each kind of schedule catches
	go run ./grader/internal/measure/explore $(ARGS) $$KATA
